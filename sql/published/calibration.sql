-- One row for each record, system, outcome and tenth of probability.
create table calibration as
select
    cast(record as text) as record,
    cast(system as text) as system,
    cast(outcome as text) as outcome,
    bin_low,
    bin_high,
    matches as forecast_count,
    forecast as mean_forecast,
    observed as observed_share
from computed_calibration
order by all;
