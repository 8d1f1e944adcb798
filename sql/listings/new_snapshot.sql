-- A run's published snapshot of the default system, if it has seen later matches than the last.
with followed as (
    select
        snapshots.run_id,
        snapshots.last_match_date,
        lag(snapshots.last_match_date) over (order by snapshots.snapshot_id) as earlier_match_date
    from snapshots
    inner join systems on snapshots.system = systems.system
    where systems.is_default and snapshots.kind = 'published' and not snapshots.is_retracted
)

select * from followed
where run_id = $run_id and coalesce(last_match_date > earlier_match_date, true);
