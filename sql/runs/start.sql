-- The writer's lock is held, so a run that still shows as running was killed.
update runs set outcome = 'killed'
where outcome = 'running';

insert into runs (flow, as_of, started_at, outcome, pitchrank_version)
values ($flow, $as_of, $started_at, 'running', $version)
returning run_id;
