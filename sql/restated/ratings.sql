-- A system's ranked teams in one month.
select
    team,
    rating
from restated_ratings
where system = $system and month = $month
order by rank, team;
