-- One row for each side of a played match, from that side's point of view.
create view team_matches as
select
    match_id,
    match_date,
    home_team_id as team_id,
    home_team as team,
    away_team as opponent,
    home_score as goals_for,
    away_score as goals_against,
    case when neutral then 'neutral' else 'home' end as venue,
    tournament,
    coalesce(home_confederation != away_confederation, false) as cross_confederation,
    away_team_id as opponent_id,
    dataset
from matches
union all
select
    match_id,
    match_date,
    away_team_id,
    away_team,
    home_team,
    away_score,
    home_score,
    case when neutral then 'neutral' else 'away' end as venue,
    tournament,
    coalesce(home_confederation != away_confederation, false) as cross_confederation,
    home_team_id,
    dataset
from matches;
