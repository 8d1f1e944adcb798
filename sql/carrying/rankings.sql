-- For each month, a hash of all that its tables are made from. A month's moves rest on the month
-- before too, but everything after a change is made again.
with parts as (
    select
        month,
        hash(restated_months) as part
    from warehouse.restated_months
    union all
    select
        month,
        hash(restated_months) as part
    from restated_months
    union all
    select
        month,
        hash(snapshots) as part
    from snapshots
    union all
    select
        cast(date_trunc('month', release_date) as date) as month,
        hash(fifa_rankings) as part
    from fifa_rankings
)

select
    month,
    hash(sum(part), (select sum(hash(teams.team_id, teams.team)) from warehouse.teams))
        as key
from parts
group by month;
