-- One row for each spelling or FIFA code that finds a team.
create table team_names as
select
    spellings.name_key,
    teams.team_id,
    teams.team
from warehouse.team_names as spellings
inner join teams on spellings.team_id = teams.team_id
order by spellings.name_key;
