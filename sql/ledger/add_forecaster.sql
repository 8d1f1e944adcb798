-- Record the estimate that a system publishes, with all that its forecasts will be made by.
insert into forecasters by name
select
    system,
    model,
    estimate_key,
    last_match_date,
    $run_id as run_id,
    $made_on as made_on,
    $inputs_key as inputs_key,
    $recipe as recipe
from current_estimates
where system = $system;
