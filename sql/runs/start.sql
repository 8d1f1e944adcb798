-- The writer's lock is held, so a run that still shows as running was killed.
update runs set outcome = 'killed'
where outcome = 'running';

-- A restored backup lacks the later runs, whose numbers are not given out again.
insert into runs (run_id, flow, as_of, started_at, outcome, pitchrank_version)
select
    greatest(max(run_id), $last_known) + 1 as run_id,
    $flow as flow,
    $as_of as as_of,
    $started_at as started_at,
    'running' as outcome,
    $version as pitchrank_version
from runs;

insert into pending_runs
select max(run_id) from runs
returning run_id;
