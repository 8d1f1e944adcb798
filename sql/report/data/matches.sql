-- The matches, by decade. Other files name one by its number, which is far shorter than its id.
select
    decade(matches.match_date) as part,
    matches.rowid as match_number,
    matches.match_date,
    matches.home_team_id,
    matches.away_team_id,
    matches.home_score,
    matches.away_score,
    matches.neutral,
    matches.tournament,
    matches.shootout_winner,
    matches.awarded,
    matches.played_home_score,
    matches.played_away_score,
    cautions.caution,
    if(cautions.caution = 'disputed', cautions.detail, null) as objection
from matches
left join match_cautions as cautions on matches.match_id = cautions.match_id
order by match_number;
