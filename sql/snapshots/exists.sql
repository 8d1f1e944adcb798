-- Whether the newest snapshot of this kind in the month already shows these inputs.
select coalesce(arg_max(inputs_key, (snapshot_date, snapshot_id)) = $inputs_key, false) as found
from snapshots
where
    system = $system
    and kind = $kind
    and run_id not in (select retractions.run_id from retractions)
    and snapshot_date between date_trunc('month', cast($day as date)) and $day;
