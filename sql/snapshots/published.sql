-- How many snapshots have ever been published, and the dates of those that stand.
with published as (
    select if(run_id in (select retractions.run_id from retractions), null, snapshot_date) as day
    from snapshots
    where kind = 'published'
)

select
    count(*) as count,
    min(day) as first_date,
    max(day) as newest_date
from published;
