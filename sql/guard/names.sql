-- The team that each spelling stood for when the guard last passed the data.
select
    guarded_names.name_key,
    teams.team
from guarded_names
inner join teams on guarded_names.team_id = teams.team_id;
