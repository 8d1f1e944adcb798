-- Record how a run ended.
update runs set finished_at = $finished_at, outcome = $outcome, message = $message
where run_id = $run_id;
