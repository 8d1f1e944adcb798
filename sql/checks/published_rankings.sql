-- One row for each system and ranked team in the newest snapshot, beside the restated table that
-- rests on the same matches, and beside its draws.
with drawn as (
    select
        system,
        team_id,
        avg(rating) as rating
    from rating_draws
    group by all
),

restated as (
    select * from restated_rankings
    where
        system in (
            select systems.system from systems
            where systems.is_sequential
        )
    qualify month = max(month) over (partition by system)
)

select
    latest.system,
    latest.team_id,
    latest.rating,
    latest.rating between latest.rating_low and latest.rating_high as is_within_interval,
    abs(sum(latest.p_best) over (partition by latest.system) - 1) as p_best_error,
    abs(drawn.rating - latest.rating) as centring_error,
    latest.snapshot_date - latest.last_match_date as days_since_last_match,
    if(latest.snapshot_id in (
        select snapshots.snapshot_id from snapshots
        where snapshots.run_id = $run_id
    ), abs(restated.rating - latest.rating), 0) as restatement_error
from latest_rankings as latest
left join drawn on latest.system = drawn.system and latest.team_id = drawn.team_id
left join restated on latest.system = restated.system and latest.team_id = restated.team_id;
