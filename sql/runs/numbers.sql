-- Each run's number, by the time at which it started.
select
    strftime(started_at, '%Y-%m-%d %H:%M:%S') as started_at,
    run_id
from runs;
