-- One row for each of the matches between other teams that did most to explain a team's move: at
-- most three a month, and two for one `cause`. Each has a point or more of `evidence`, in the
-- direction of a cause that came to two points or more that month. Restated.
create table telling_matches as
select
    telling.month,
    telling.system,
    teams.team_id,
    telling.team,
    telling.match_id,
    rounded_rating(telling.effect) as effect,
    rounded_rating(telling.evidence) as evidence,
    telling.cause
from warehouse.telling_matches as telling
inner join teams on telling.team = teams.team
order by telling.system, telling.month, telling.match_id, telling.team;
