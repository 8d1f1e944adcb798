-- Every way that two teams could meet, among FIFA's members and all who played in four years.
with newest as (
    select max(match_date) as match_date from matches
),

active as (
    select
        team,
        number,
        coalesce(confederation, '') as confederation
    from packed_teams
    where
        is_member
        or team in (
            select team_matches.team from team_matches
            inner join newest on team_matches.match_date > newest.match_date - interval 4 year
        )
)

select
    newest.match_date,
    home.team as home_team,
    away.team as away_team,
    'FIFA World Cup qualification' as tournament,
    '' as city,
    '' as country,
    grounds.neutral,
    'world_qualifier' as tournament_class,
    home.confederation as home_confederation,
    away.confederation as away_confederation,
    home.number as home_number,
    away.number as away_number
from active as home
inner join active as away on home.team != away.team
cross join (values (false), (true)) as grounds (neutral)
cross join newest
order by home.team, away.team, grounds.neutral;
