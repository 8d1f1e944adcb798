-- One row for each Elo system, match and side. Restated.
create view packed_elo_history as
select
    system,
    match_id,
    match_date,
    home_team as team,
    away_team as opponent,
    home_count as match_count,
    home_rating as rating_before,
    round(home_rating + home_change, 2) as rating_after,
    home_team_id as team_id,
    away_team_id as opponent_id,
    home_rest as rest
from packed_match_ratings
where home_count is not null
union all
select
    system,
    match_id,
    match_date,
    away_team,
    home_team,
    away_count,
    away_rating,
    round(away_rating + away_change, 2) as rating_after,
    away_team_id,
    home_team_id,
    away_rest
from packed_match_ratings
where away_count is not null;

create view elo_history as
select * exclude (rest) from packed_elo_history;
