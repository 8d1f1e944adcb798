-- Whether a system already forecasts from this estimate, under these settings.
select count(*) > 0 as is_current from current_estimates
where system = $system and estimate_key = $estimate_key and settings_key = $settings_key;
