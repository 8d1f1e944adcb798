-- Make every revision of the past face the guard again.
update published_estimates set accepted_key = null;
