-- The matches between other teams that moved a team by two points or more, by decade.
select
    decade(month) as part,
    team_id,
    matches.rowid as match_number,
    effect
from telling_matches
inner join matches on telling_matches.match_id = matches.match_id
where system = $system and abs(effect) >= 2
order by match_number, team_id;
