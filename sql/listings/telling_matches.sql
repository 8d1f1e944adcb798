-- The matches between other teams that explain a team's move in some months, the largest first.
select
    matches.match_date,
    matches.home_team,
    matches.away_team,
    matches.home_score,
    matches.away_score,
    matches.tournament,
    matches.awarded,
    matches.played_home_score as played_goals_for,
    matches.played_away_score as played_goals_against,
    cautions.caution,
    cautions.detail,
    telling.cause,
    telling.evidence
from telling_matches as telling
inner join matches on telling.match_id = matches.match_id
left join match_cautions as cautions on matches.match_id = cautions.match_id
where telling.system = $system and telling.team = $team and telling.month between $since and $until
order by abs(telling.evidence) desc, matches.rowid asc;
