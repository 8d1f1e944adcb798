-- One row for each forecast of an announced fixture, recorded before it and never changed.
create table forecasts as
select
    ledger.run_id,
    ledger.system,
    ledger.made_on,
    ledger.match_date,
    ledger.home_team_id,
    ledger.away_team_id,
    home.team as home_team,
    away.team as away_team,
    ledger.tournament,
    ledger.neutral,
    ledger.p_home,
    ledger.p_draw,
    ledger.p_away,
    ledger.forecaster_run_id in (select retractions.run_id from warehouse.retractions)
        as is_retracted
from warehouse.forecasts as ledger
left join warehouse.teams as home on ledger.home_team_id = home.team_id
left join warehouse.teams as away on ledger.away_team_id = away.team_id
where ledger.basis = 'announced'
order by all;
