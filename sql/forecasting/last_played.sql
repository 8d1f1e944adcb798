-- The day of each team's last match.
with sides as (
    select
        match_date,
        unnest([home_team, away_team]) as team
    from matches
)

select
    team,
    max(match_date) as match_date
from sides
group by team;
