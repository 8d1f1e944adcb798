-- The releases from a day on, with the teams that have a rank and points.
select
    release_date,
    team,
    points,
    rank
from fifa_rankings
where release_date >= $since and rank is not null and points is not null;
