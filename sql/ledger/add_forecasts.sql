-- Add `new_forecasts` to the ledger, whose rows never change.
insert into forecasts
select
    $run_id as run_id,
    new_forecasts.basis,
    new_forecasts.system,
    new_forecasts.made_on,
    new_forecasts.last_match_date,
    new_forecasts.estimate_key,
    new_forecasts.match_date,
    home.team_id as home_team_id,
    away.team_id as away_team_id,
    new_forecasts.tournament,
    new_forecasts.neutral,
    new_forecasts.p_home,
    new_forecasts.p_draw,
    new_forecasts.p_away,
    new_forecasts.forecaster_run_id
from new_forecasts
inner join teams as home on new_forecasts.home_team = home.team
inner join teams as away on new_forecasts.away_team = away.team;
