-- One row for each team and period, a year or all years together: the FIFA points that its matches
-- gave, split into what was expected before a ball was kicked and what came from the results.
create view fifa_schedule_gains as
with played as (
    select
        * replace (
            cast(points as decimal(18, 9)) as points,
            cast(coalesce(expected_points, 0) as decimal(18, 9)) as expected_points
        ),
        year(match_date) as year,
        stage in ('friendly', 'window_friendly') as is_friendly
    from fifa_match_points
)

select
    team_id,
    team,
    year,
    coalesce(cast(year as text), 'all') as period,
    count(*) filter (where stage != 'overturned') as match_count,
    cast(sum(points) as double) as points,
    cast(sum(expected_points) as double) as from_schedule,
    cast(sum(points - expected_points) as double) as from_results,
    count(*) filter (where is_friendly) as friendly_count,
    cast(coalesce(sum(expected_points) filter (where is_friendly), 0) as double) as from_friendlies,
    cast(coalesce(sum(expected_points) filter (where loss_points = 0), 0) as double)
        as from_knockouts,
    cast(sum(least(expected_points, 0)) as double) as cost_of_playing
from played
group by grouping sets ((team_id, team, year), (team_id, team));
