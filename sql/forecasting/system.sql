-- A system's settings, and its newest snapshot.
select
    systems.model,
    systems.settings,
    snapshots.snapshot_id,
    snapshots.snapshot_date,
    snapshots.last_match_date
from systems
inner join snapshots on systems.system = snapshots.system and snapshots.is_latest
where systems.system = $system;
