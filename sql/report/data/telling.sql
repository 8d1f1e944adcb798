-- The matches between other teams that moved a team by two points or more, by decade.
select
    decade(month) as part,
    team_id,
    match_id,
    effect
from telling_matches
where system = $system and abs(effect) >= 2
order by month, team_id, match_id;
