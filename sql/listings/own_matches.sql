-- Some teams' matches in a period, with what a system expected of each and what it made of it.
-- A system that does not rate match by match has its backtest's forecast, and no points.
with played as (
    select
        team_matches.*,
        matches.home_team = team_matches.team as is_first,
        matches.shootout_winner,
        matches.awarded,
        matches.played_home_score,
        matches.played_away_score
    from team_matches
    inner join matches on team_matches.match_id = matches.match_id
    where
        list_contains($teams, team_matches.team)
        and team_matches.match_date between $since and $until
),

rated as (
    select * from match_ratings
    where system = $system and match_date between $since and $until
),

expected as (
    select * from rated
    union all by name
    select
        match_id,
        p_home,
        p_draw,
        p_away
    from scored_forecasts
    where system = $system and record = 'backtest' and not $is_sequential
)

select
    played.team,
    played.match_date,
    played.opponent,
    played.venue,
    played.goals_for,
    played.goals_against,
    played.shootout_winner,
    played.awarded,
    played.tournament,
    if(played.is_first, expected.p_home, expected.p_away) as p_win,
    expected.p_draw,
    if(played.is_first, expected.p_away, expected.p_home) as p_loss,
    if(played.is_first, expected.expected_home_goals, expected.expected_away_goals)
        as expected_goals_for,
    if(played.is_first, expected.expected_away_goals, expected.expected_home_goals)
        as expected_goals_against,
    if(played.is_first, expected.home_change, expected.away_change) as points,
    if(played.is_first, played.played_home_score, played.played_away_score) as played_goals_for,
    if(played.is_first, played.played_away_score, played.played_home_score) as played_goals_against,
    cautions.caution,
    cautions.detail
from played
left join match_cautions as cautions on played.match_id = cautions.match_id
left join expected on played.match_id = expected.match_id
order by played.match_date, played.opponent;
