-- The estimate behind each system's newest snapshot.
select
    current_estimates.*,
    estimates.estimate
from current_estimates
inner join estimates on current_estimates.estimate_key = estimates.estimate_key;
