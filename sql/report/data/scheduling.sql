-- Each team's FIFA points in each period, split between its schedule and its results.
select
    period,
    team_id,
    match_count,
    points,
    from_schedule,
    from_results
from fifa_schedule_gains
where team_id is not null
order by period, team_id;
