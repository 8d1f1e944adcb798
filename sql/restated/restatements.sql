-- What each system's past was last restated from.
select
    system,
    inputs_key
from restatements;
