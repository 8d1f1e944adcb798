-- The parts of each month that a system has.
select
    part,
    month,
    inputs_key,
    method
from restated_months
where system = $system;
