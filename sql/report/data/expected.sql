-- What a system expected of each match and what it made of it, by decade. A system that does not
-- rate match by match has only its backtest's forecast.
with expected as (
    select * from match_ratings
    where system = $system
    union all by name
    select
        match_id,
        p_home,
        p_draw
    from scored_forecasts
    where system = $system and record = 'backtest' and not $is_sequential
)

select
    decade(matches.match_date) as part,
    matches.rowid as match_number,
    round(p_home, 4) as p_home,
    round(p_draw, 4) as p_draw,
    expected_home_goals,
    expected_away_goals,
    home_rating,
    away_rating,
    home_change,
    away_change
from expected
inner join matches on expected.match_id = matches.match_id
order by match_number;
