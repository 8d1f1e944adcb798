-- Each system's last fit, passed or not.
select
    system,
    cast(as_of as text) as as_of,
    outcome,
    attempts,
    max_rhat,
    min_ess,
    divergences,
    estimate_gap,
    seconds
from fits
qualify row_number() over (partition by system order by fit_id desc) = 1
order by system;
