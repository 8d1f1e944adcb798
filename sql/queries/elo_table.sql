-- Each team's rating and match count when a day began.
with rated as (
    select * from elo_matches
    where system = $system and match_date < $day
),

sides as (
    select
        home_team as team,
        home_after as rating,
        home_count as match_count
    from rated
    union all
    select
        away_team,
        away_after,
        away_count
    from rated
)

select
    team,
    arg_max(rating, match_count) as rating,
    max(match_count) as match_count
from sides
group by team;
