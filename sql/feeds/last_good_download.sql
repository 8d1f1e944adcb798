-- For each feed whose stored files no standing ranking vouches for, the last files that one does.
-- A retraction only repeats an earlier download, and a run that was held back published nothing.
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
