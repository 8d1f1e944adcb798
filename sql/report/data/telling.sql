-- The matches between other teams that explain a team's moves, by decade.
select
    decade(month) as part,
    team_id,
    matches.rowid as match_number,
    cause,
    evidence
from telling_matches
inner join matches on telling_matches.match_id = matches.match_id
where system = $system
order by match_number, team_id;
