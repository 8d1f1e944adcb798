-- One row for each team and day from which a value of its squad was known. Empty without that feed.
create table squad_values as
select
    squads.value_date,
    teams.team_id,
    squads.team,
    squads.value
from warehouse.squad_values as squads
left join teams on squads.team = teams.team
order by squads.value_date, squads.team;
