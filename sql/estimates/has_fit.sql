-- Whether a system has ever been sampled with success.
select count(*) > 0 as has_fit from fits
where system = $system and model = $model and outcome = 'passed';
