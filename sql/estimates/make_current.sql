-- Make a stored estimate the one that a system forecasts from.
insert into published_estimates (
    run_id, system, model, estimate_key, last_match_date, settings_key
)
values ($run_id, $system, $model, $estimate_key, $last_match_date, $settings_key);
