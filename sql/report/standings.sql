-- One data file: every rated team's present standing and schedule, in every system.
with listed as (
    select
        system,
        team_id,
        status,
        rank,
        rank_low,
        rank_high,
        shortened(rating) as rating,
        shortened(attack) as attack,
        shortened(defence) as defence,
        recent_match_count,
        shortened(schedule_strength) as schedule_strength,
        schedule_rank,
        round(cross_confederation_share, 5) as cross_confederation_share
    from team_ratings
),

lists as (
    select list(columns(*)) from listed
)

select
    'standings' as name,
    to_json(lists) as content
from lists;
