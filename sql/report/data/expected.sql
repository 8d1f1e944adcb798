-- What a system expected of each match and what it made of it, by decade. A system that does not
-- rate match by match has only its backtest's forecast.
with expected as (
    select * from match_ratings
    where system = $system
    union all by name
    select
        match_id,
        match_date,
        p_home,
        p_draw
    from scored_forecasts
    where system = $system and record = 'backtest' and not $is_sequential
)

select
    decade(match_date) as part,
    match_id,
    p_home,
    p_draw,
    expected_home_goals,
    expected_away_goals,
    home_rating,
    away_rating,
    home_change,
    away_change
from expected;
