-- A tournament's matches up to a day and, if wanted, its fixtures.
with known as (
    select * from matches
    where match_date <= $day
    union all by name
    select * from fixtures
    where $with_fixtures
)

select
    match_date,
    home_team,
    away_team,
    home_score,
    away_score,
    shootout_winner
from known
where tournament = $tournament and match_date between $starts and $ends
order by all;
