-- One row for each Bayesian system, joint draw and ranked team, in the newest published snapshot.
-- A team's draws are centred on its published rating.
create table rating_draws as
with drawn as (
    select
        snapshots.system,
        known.team_id,
        known.team,
        stored.draws
    from warehouse.snapshot_draws as stored
    inner join snapshots on stored.snapshot_id = snapshots.snapshot_id
    inner join warehouse.teams as known on stored.team_id = known.team_id
    where snapshots.is_latest
    order by snapshots.system, known.team
)

select
    system,
    cast(generate_subscripts(draws, 1) as integer) as draw,
    team_id,
    team,
    unnest(draws) as rating
from drawn;
