-- One row for each snapshot and ranked team, beside the month before and FIFA.
create table ranking_history as
with ranked as (
    select * from warehouse.snapshot_ratings
    where rank is not null
),

dated as (
    select
        snapshots.*,
        earlier.snapshot_id as earlier_snapshot_id,
        earlier.fifa_release_date as earlier_release_date,
        snapshots.last_match_date > earlier.last_match_date as has_new_matches
    from snapshots
    left join snapshots as earlier
        on
            snapshots.system = earlier.system
            and earlier.month = snapshots.month - interval 1 month
            and earlier.is_monthly
),

joined as (
    select
        dated.* exclude (run_id, fit_id, earlier_snapshot_id, earlier_release_date),
        ranked.* exclude (snapshot_id, status),
        known.team,
        fifa.rank as fifa_rank,
        fifa.points as fifa_points,
        earlier.rank - ranked.rank as rank_change,
        ranked.rating - earlier.rating as rating_change,
        earlier_fifa.rank - fifa.rank as fifa_rank_change
    from dated
    inner join ranked on dated.snapshot_id = ranked.snapshot_id
    inner join warehouse.teams as known on ranked.team_id = known.team_id
    left join ranked as earlier
        on dated.earlier_snapshot_id = earlier.snapshot_id and ranked.team_id = earlier.team_id
    left join fifa_rankings as fifa
        on dated.fifa_release_date = fifa.release_date and ranked.team_id = fifa.team_id
    left join fifa_rankings as earlier_fifa
        on
            dated.earlier_release_date = earlier_fifa.release_date
            and ranked.team_id = earlier_fifa.team_id
),

-- Both sides are ranked again among the teams that both rank.
gaps as (
    select
        snapshot_id,
        team_id,
        rank() over (partition by snapshot_id order by fifa_rank)
        - rank() over (partition by snapshot_id order by rank) as fifa_gap
    from joined
    where fifa_rank is not null
)

select
    joined.*,
    cast(gaps.fifa_gap as integer) as fifa_gap,
    joined.rank + gaps.fifa_gap not between joined.rank_low and joined.rank_high
        as fifa_outside_interval
from joined
left join gaps on joined.snapshot_id = gaps.snapshot_id and joined.team_id = gaps.team_id
order by joined.system, joined.snapshot_date, joined.revision, joined.rank, joined.team;
