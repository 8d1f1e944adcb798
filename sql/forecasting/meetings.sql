-- A tournament's matches up to a day and, if wanted, its fixtures. One with only a month is dated
-- at that month's end, which may be after the tournament's.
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
where
    tournament = $tournament
    and match_date >= $starts
    and if(month_only, date_trunc('month', match_date), match_date) <= $ends
order by all;
