-- One data file: each team's last 15 matches, with the change that each made in every Elo system.
with recent as (
    select * from team_matches
    qualify row_number() over (partition by team_id order by match_date desc, match_id asc) <= 15
),

rated as (
    select
        recent.team_id,
        recent.match_id,
        max(elo_history.match_count) as match_count,
        json_group_object(
            elo_history.system,
            cast(elo_history.rating_after - elo_history.rating_before as integer)
        ) as elo_changes
    from recent
    inner join elo_history
        on recent.match_id = elo_history.match_id and recent.team_id = elo_history.team_id
    group by all
),

listed as (
    select
        recent.team_id,
        recent.match_date,
        recent.opponent,
        recent.venue,
        recent.goals_for,
        recent.goals_against,
        recent.tournament,
        rated.match_count,
        rated.elo_changes
    from recent
    left join rated on recent.match_id = rated.match_id and recent.team_id = rated.team_id
),

lists as (
    select list(columns(*)) from listed
)

select
    'matches' as name,
    to_json(lists) as content
from lists;
