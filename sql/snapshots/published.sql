-- How many snapshots have been published, and when.
select
    count(*) as count,
    min(snapshot_date) as first_date,
    max(snapshot_date) as newest_date
from snapshots
where kind = 'published';
