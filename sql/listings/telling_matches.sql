-- The matches between other teams that moved a team most in some months.
select
    matches.match_date,
    matches.home_team,
    matches.away_team,
    matches.home_score,
    matches.away_score,
    matches.tournament,
    telling.effect as points
from telling_matches as telling
inner join matches on telling.match_id = matches.match_id
where telling.system = $system and telling.team = $team and telling.month between $since and $until
order by abs(telling.effect) desc, matches.match_date asc
limit 3;
