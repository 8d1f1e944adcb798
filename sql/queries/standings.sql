-- For each snapshot date, every team that has played by then, and its status.
-- A single date may come with an earlier $last_match_date, for a fit that has seen less.
with cuts as (
    select
        snapshot_date,
        least(snapshot_date, cast($last_match_date as date)) as cut
    from unnest(cast($dates as date[])) as dates (snapshot_date)
),

memberships as (
    select
        teams.team,
        team_spells.start_date,
        team_spells.end_date
    from team_spells
    inner join teams on team_spells.team_id = teams.team_id
    where team_spells.is_member
),

sides as (
    select
        match_date,
        unnest([home_team, away_team]) as team,
        unnest([away_team, home_team]) as opponent
    from matches
),

match_days as (
    select distinct match_date from matches
),

-- A match counts towards the first snapshot whose cut it precedes, and every later one.
first_seen as (
    select
        match_days.match_date,
        cuts.snapshot_date
    from match_days
    asof inner join cuts on match_days.match_date <= cuts.cut
),

periods as (
    select
        first_seen.snapshot_date,
        sides.team,
        count(*) as match_count,
        count(memberships.team) as member_match_count,
        max(sides.match_date) as last_played
    from sides
    inner join first_seen on sides.match_date = first_seen.match_date
    left join memberships
        on
            sides.opponent = memberships.team
            and sides.match_date between memberships.start_date and memberships.end_date
    group by all
),

records as (
    select
        cuts.snapshot_date,
        teams.team_id,
        teams.team,
        sum(periods.match_count) over so_far as match_count,
        sum(periods.member_match_count) over so_far as member_match_count,
        max(periods.last_played) over so_far as last_played
    from cuts
    cross join teams
    left join periods on cuts.snapshot_date = periods.snapshot_date and teams.team = periods.team
    window so_far as (partition by teams.team_id order by cuts.snapshot_date)
),

dated as (
    select
        *,
        max(last_played) over (partition by snapshot_date) as last_match_date
    from records
    where match_count > 0
)

select
    dated.snapshot_date,
    dated.last_match_date,
    dated.team_id,
    dated.team,
    team_spells.confederation,
    cast(dated.match_count as integer) as match_count,
    case
        when team_spells.is_member is not true then 'non-member'
        when dated.last_played <= dated.last_match_date - interval 4 year then 'inactive'
        when dated.member_match_count < 5 then 'provisional'
        else 'ranked'
    end as status
from dated
left join team_spells
    on
        dated.team_id = team_spells.team_id
        and dated.snapshot_date between team_spells.start_date and team_spells.end_date
order by dated.snapshot_date, dated.team;
