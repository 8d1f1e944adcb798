-- Every team that the report can name, with the spellings that find it and its present status.
with named as (
    select
        team_id,
        team
    from teams
    union
    select
        team_id,
        team
    from ranking_snapshots
),

spellings as (
    select
        team_id,
        string_agg(name_key, '|' order by name_key) as spellings
    from team_names
    group by team_id
),

standings as (
    select
        team_id,
        arg_max(status, start_date) as status,
        max(end_date) filter (where status = 'ranked') as last_ranked
    from team_standings
    group by team_id
),

played as (
    select
        team_id,
        strftime(min(match_date), '%Y-%m') as first_month,
        strftime(max(match_date), '%Y-%m') as last_month
    from team_matches
    group by team_id
)

select
    named.*,
    teams.fifa_code,
    teams.confederation,
    spellings.spellings,
    standings.status,
    standings.last_ranked,
    played.first_month,
    played.last_month,
    case
        when named.team in (select distinct pairings.home_team from pairings)
            then cast(hash(named.team) % 16 as integer)
    end as pairings_part
from named
left join teams on named.team_id = teams.team_id
left join spellings on named.team_id = spellings.team_id
left join standings on named.team_id = standings.team_id
left join played on named.team_id = played.team_id
order by named.team, named.team_id;
