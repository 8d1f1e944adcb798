-- The matches, by decade.
select
    decade(match_date) as part,
    match_id,
    match_date,
    home_team_id,
    away_team_id,
    home_score,
    away_score,
    neutral,
    tournament,
    shootout_winner,
    awarded
from matches;
