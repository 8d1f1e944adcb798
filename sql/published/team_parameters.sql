-- One row for each system, rated team and number in the system's newest estimate. With
-- `system_parameters` and the system's settings, it is all that a forecast needs.
create table team_parameters as
select
    cast(computed.system as text) as system,
    cast(computed.team as text) as team,
    cast(computed.parameter as text) as parameter,
    cast(computed.value as double) as value,
    known.team_id
from computed_team_parameters as computed
left join warehouse.teams as known on cast(computed.team as text) = known.team
order by all;
