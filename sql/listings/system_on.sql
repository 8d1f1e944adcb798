-- The system to show for a date: the default, or else the first that has a snapshot by then.
select system from systems
where
    system in (
        select snapshots.system from snapshots
        where snapshots.snapshot_date <= $day
    )
order by is_default desc, system asc
limit 1;
