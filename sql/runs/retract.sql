-- Withdraw a run.
insert or ignore into retractions values ($run_id, $retracted_by, $reason);
