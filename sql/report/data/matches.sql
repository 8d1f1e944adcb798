-- The matches, by decade. Other files name one by its number, which is far shorter than its id.
select
    decade(match_date) as part,
    rowid as match_number,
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
