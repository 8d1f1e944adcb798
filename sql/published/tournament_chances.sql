-- One row for each tournament, date, team and stage: the chance that was published then. A run
-- adds a date when it has new ratings or results for a tournament that is to come or under way.
create table tournament_chances as
select
    simulated.tournament,
    simulated.name as tournament_name,
    simulated.as_of,
    simulated.run_id,
    simulated.team_id,
    known.team,
    simulated.stage,
    simulated.stage_number,
    simulated.chance,
    simulated.run_id = max(simulated.run_id) over (partition by simulated.tournament) as is_latest
from warehouse.standing_simulations as simulated
inner join warehouse.teams as known on simulated.team_id = known.team_id
qualify
    simulated.run_id
    = max(simulated.run_id) over (partition by simulated.tournament, simulated.as_of)
order by simulated.tournament, simulated.as_of, simulated.stage_number, known.team;
