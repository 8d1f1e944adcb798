-- One row for each of the matches between other teams that moved a team most: at most three a
-- month, of half a point or more. Restated.
create table telling_matches as
select
    telling.month,
    telling.system,
    teams.team_id,
    telling.team,
    telling.match_id,
    telling.effect
from warehouse.telling_matches as telling
inner join teams on telling.team = teams.team
where telling.month >= $since;
