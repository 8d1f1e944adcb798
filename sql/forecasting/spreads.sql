-- The standard deviation of each team's rating.
select
    team,
    rating_sd
from team_ratings
where system = $system;
