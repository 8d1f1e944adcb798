-- For each feed whose newest download belongs to a retracted or unpublished run, the files of the
-- last download that a ranking still on record was made from.
with standing as (
    select * from runs
    where flow != 'retract' and run_id not in (select retractions.run_id from retractions)
),

ranked as (
    select max(run_id) as run_id from standing
    where run_id in (select snapshots.run_id from snapshots)
),

good as (
    select downloads.* from downloads
    inner join standing on downloads.run_id = standing.run_id
    where
        standing.run_id <= (select ranked.run_id from ranked)
        or (standing.flow = 'weekly' and standing.outcome in ('succeeded', 'degraded'))
    qualify downloads.run_id = max(downloads.run_id) over (partition by downloads.feed)
)

select * from good
where run_id < (
    select max(downloads.run_id) from downloads
    where downloads.feed = good.feed
);
