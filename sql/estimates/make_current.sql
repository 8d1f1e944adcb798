-- Make a stored estimate the one that a system forecasts from.
insert or replace into current_estimates values ($system, $model, $estimate_key, $last_match_date);
