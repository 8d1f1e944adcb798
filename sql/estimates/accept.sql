-- Note that a revision of the past behind a published estimate has passed the guard.
update published_estimates set accepted_key = $key
where run_id = $run_id and system = $system;
