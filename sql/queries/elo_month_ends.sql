-- The Elo rating of each ranked team in `standing`.
with rated as (
    select * from elo_matches
    where system = $system
),

sides as (
    select
        unnest([home_team, away_team]) as team,
        unnest([home_count, away_count]) as match_count,
        unnest([home_after, away_after]) as rating
    from rated
)

select
    standing.*,
    sides.rating
from standing
inner join sides on standing.team = sides.team and standing.match_count = sides.match_count
where standing.status = 'ranked';
