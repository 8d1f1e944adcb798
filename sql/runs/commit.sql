-- A run's publication is in force, so all that it published is on record.
delete from pending_runs
where run_id = $run_id;
