-- One row for each Elo system, match and side.
create table elo_history as
with sides as (
    select
        system,
        match_id,
        match_date,
        unnest([home_team, away_team]) as team,
        unnest([away_team, home_team]) as opponent,
        unnest([home_count, away_count]) as match_count,
        unnest([home_before, away_before]) as rating_before,
        unnest([home_after, away_after]) as rating_after
    from warehouse.elo_matches
)

select
    sides.*,
    teams.team_id
from sides
inner join teams on sides.team = teams.team
order by sides.system, sides.team, sides.match_count;
