-- One row for each system, rated team and number in the system's newest estimate. With
-- `system_parameters` and the system's settings, it is all that a forecast needs.
create table team_parameters as
select
    cast(system as text) as system,
    cast(team as text) as team,
    cast(parameter as text) as parameter,
    cast(value as double) as value
from computed
order by all;
