-- Make a stored estimate the one that a system forecasts from.
insert or replace into published_estimates
values ($run_id, $system, $model, $estimate_key, $last_match_date, $settings_key, null);
