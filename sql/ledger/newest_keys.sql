-- What each system's newest forecaster was made from.
select
    system,
    inputs_key
from newest_forecasters;
