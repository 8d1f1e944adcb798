-- Draws are kept only for the newest snapshots. When a retraction puts an older one back in force,
-- give it theirs, moved and scaled to its own ratings and deviations. A team that they lack takes
-- another's, in an order of its own.
insert into snapshot_draws
with in_force as (
    select
        snapshot_id,
        system
    from snapshots
    where kind = 'published' and run_id not in (select retractions.run_id from retractions)
    qualify row_number() over (partition by system order by snapshot_date desc, revision desc) = 1
),

newest as (
    select
        snapshots.system,
        snapshot_draws.team_id,
        snapshot_draws.draws,
        list_avg(snapshot_draws.draws) as mean,
        list_stddev_pop(snapshot_draws.draws) as sd
    from snapshot_draws
    inner join snapshots on snapshot_draws.snapshot_id = snapshots.snapshot_id
    qualify snapshots.snapshot_id = max(snapshots.snapshot_id) over (partition by snapshots.system)
),

borrowed as (
    select
        rated.*,
        newest.mean,
        newest.sd,
        newest.draws,
        if(newest.team_id = rated.team_id, 0, rated.rank) as turn
    from in_force
    inner join snapshot_ratings as rated on in_force.snapshot_id = rated.snapshot_id
    inner join newest on in_force.system = newest.system
    where
        rated.rank is not null
        and rated.rating_sd is not null
        and in_force.snapshot_id not in (select kept.snapshot_id from snapshot_draws as kept)
    qualify row_number() over (
        partition by rated.snapshot_id, rated.team_id order by turn, newest.team_id
    ) = 1
)

select
    snapshot_id,
    team_id,
    list_transform(
        draws[turn + 1:] || draws[1:turn], lambda draw: rating + rating_sd * (draw - mean) / sd
    ) as draws
from borrowed;
