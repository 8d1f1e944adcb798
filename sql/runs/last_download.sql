-- The day of the last run that is known to have read the feed.
select strftime(max(started_at), '%Y-%m-%d') as last_download
from runs
where
    run_id in (select downloads.run_id from downloads)
    or (flow in ('weekly', 'ingest') and outcome in ('succeeded', 'degraded'));
