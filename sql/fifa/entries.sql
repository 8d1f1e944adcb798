-- The matches that FIFA's formula reads, with the forecast of `goals` from each one's eve.
select
    matches.match_date,
    matches.home_team,
    matches.away_team,
    matches.tournament,
    matches.tournament_class,
    matches.neutral,
    matches.home_confederation,
    matches.home_score,
    matches.away_score,
    nullif(matches.shootout_winner, '') as shootout_winner,
    rated.p_home,
    rated.p_draw,
    rated.p_away,
    rated.expected_home_goals,
    rated.expected_away_goals
from matches
left join match_ratings as rated
    on matches.match_id = rated.match_id and rated.system = 'goals' and rated.match_date >= $since
where matches.match_date >= $since
order by
    matches.match_date, matches.home_team, matches.away_team, matches.home_score,
    matches.away_score;
