-- The forecaster that a run published for a system, if it can still forecast.
select
    forecasters.model,
    forecasters.recipe,
    estimates.estimate
from forecasters
inner join estimates on forecasters.estimate_key = estimates.estimate_key
where
    forecasters.run_id = $run_id
    and forecasters.system = $system
    and forecasters.recipe is not null;
