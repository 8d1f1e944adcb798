-- One row for each snapshot of a withdrawn run and ranked team, as it was published.
create table retracted_rankings as
select
    snapshots.run_id,
    snapshots.snapshot_date,
    snapshots.system,
    known.team,
    stored.* exclude (status)
from snapshots
inner join warehouse.snapshot_ratings as stored on snapshots.snapshot_id = stored.snapshot_id
inner join warehouse.teams as known on stored.team_id = known.team_id
where snapshots.is_retracted and stored.rank is not null
order by stored.snapshot_id, stored.rank;
