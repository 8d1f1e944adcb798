-- One row for each tournament, date, team and stage: the chance that was published then. A run
-- adds a date when it has new ratings or results for a tournament that is to come or under way.
create table tournament_chances as
with added as (
    select
        computed.* exclude (team),
        teams.team_id
    from computed
    inner join teams on computed.team = teams.team
    -- Computed from matches, fixtures, places, team_names, systems, snapshots, rating_draws
    -- Computed from team_ratings, team_parameters, system_parameters
),

simulated as (
    select * from warehouse.standing_simulations
    union all by name
    select * from added
)

select
    cast(simulated.tournament as text) as tournament,
    cast(simulated.name as text) as tournament_name,
    cast(simulated.as_of as date) as as_of,
    simulated.run_id,
    simulated.team_id,
    known.team,
    cast(simulated.stage as text) as stage,
    simulated.stage_number,
    simulated.chance,
    simulated.run_id = max(simulated.run_id) over (partition by simulated.tournament) as is_latest
from simulated
inner join warehouse.teams as known on simulated.team_id = known.team_id
qualify
    simulated.run_id
    = max(simulated.run_id) over (partition by simulated.tournament, simulated.as_of)
order by simulated.tournament, simulated.as_of, simulated.stage_number, known.team;
