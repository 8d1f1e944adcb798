-- Every rated team's present standing and schedule, in every system.
select
    system,
    team_id,
    status,
    rank,
    rank_low,
    rank_high,
    rating,
    attack,
    defence,
    recent_match_count,
    schedule_strength,
    schedule_rank,
    cross_confederation_share
from team_ratings
order by system, team_id;
