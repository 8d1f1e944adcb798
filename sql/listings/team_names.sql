-- Every spelling that finds a team.
select
    name_key,
    team
from team_names;
