-- One row for each system and rated team, ranked or not, in the newest published snapshot, with
-- its schedule over the four years to the last match.
create table team_ratings as
with rated as (
    select
        snapshots.system,
        snapshots.snapshot_date,
        snapshots.last_match_date,
        teams.team,
        stored.* exclude (snapshot_id)
    from snapshots
    inner join warehouse.snapshot_ratings as stored on snapshots.snapshot_id = stored.snapshot_id
    inner join teams on stored.team_id = teams.team_id
    where snapshots.is_latest
),

schedules as (
    select
        opponents.system,
        team_matches.team_id,
        count(*) as recent_match_count,
        avg(cast(opponents.rating as decimal(18, 9))) as schedule_strength,
        avg(cast(team_matches.cross_confederation as integer)) as cross_confederation_share
    from team_matches
    inner join rated as opponents on team_matches.opponent = opponents.team
    where
        team_matches.match_date > opponents.last_match_date - interval 4 year
        and team_matches.match_date <= opponents.last_match_date
    group by all
)

select
    rated.*,
    coalesce(schedules.recent_match_count, 0) as recent_match_count,
    schedules.schedule_strength,
    schedules.cross_confederation_share,
    case
        when rated.status = 'ranked'
            then rank() over (
                partition by rated.system, rated.status order by schedules.schedule_strength desc
            )
    end as schedule_rank,
    $dataset as dataset
from rated
left join schedules on rated.system = schedules.system and rated.team_id = schedules.team_id
order by rated.system asc, rated.rating desc, rated.team asc;
