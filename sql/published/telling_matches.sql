-- One row for each of the matches between other teams that moved a team most: at most three a
-- month, of half a point or more. Restated.
create table telling_matches as
select
    telling.month,
    telling.system,
    teams.team_id,
    telling.team,
    telling.match_id,
    rounded_rating(telling.effect) as effect
from warehouse.telling_matches as telling
inner join teams on telling.team = teams.team
order by telling.system, telling.month, telling.match_id, telling.team;
