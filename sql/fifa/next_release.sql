-- The next release as projected, beside the last and the default system's newest ranking.
with ours as (
    select * from latest_rankings
    where system in (
        select systems.system from systems
        where systems.is_default
    )
)

select
    projected.rank,
    projected.team,
    projected.points,
    projected.matches_played,
    projected.previous_rank - projected.rank as rank_change,
    projected.points - projected.previous_points as points_change,
    projected.previous_rank,
    projected.previous_points,
    projected.previous_release_date,
    ours.rank as our_rank
from fifa_projections as projected
left join ours on projected.team_id = ours.team_id
where projected.release_date is null
order by projected.rank, projected.team;
