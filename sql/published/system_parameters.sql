-- One row for each fitted parameter of a system's newest estimate, such as its home advantage.
create table system_parameters as
select
    cast(system as text) as system,
    cast(parameter as text) as parameter,
    cast(value as double) as value
from computed_system_parameters
order by all;
