-- One row for each Elo system, match and side. Restated.
create table elo_history as
with sides as (
    select
        system,
        match_id,
        match_date,
        home_team,
        away_team,
        home_score,
        away_score,
        unnest([home_team_id, away_team_id]) as team_id,
        unnest([home_team, away_team]) as team,
        unnest([away_team, home_team]) as opponent,
        unnest([away_team_id, home_team_id]) as opponent_id,
        unnest([home_rating, away_rating]) as rating_before,
        unnest([home_change, away_change]) as rating_change
    from match_ratings
    where system in (
        select systems.system from systems
        where systems.is_daily
    )
)

select
    system,
    match_id,
    match_date,
    team,
    opponent,
    cast(row_number() over (
        partition by system, team order by match_date, home_team, away_team, home_score, away_score
    ) as integer) as match_count,
    rating_before,
    rating_before + rating_change as rating_after,
    team_id,
    opponent_id
from sides
qualify match_date >= $since
order by system, team, match_count;
