-- FIFA's releases, by decade.
select
    decade(release_date) as part,
    release_date,
    team_id,
    team,
    rank
from fifa_rankings
where rank is not null;
