-- The parameters of a system's newest estimate.
select
    parameter,
    value
from system_parameters
where system = $system;
