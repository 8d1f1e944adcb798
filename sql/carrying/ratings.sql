-- For each month, a hash of all that its matches' ratings and its reasons are made from.
with parts as (
    select
        month,
        hash(restated_months) as part
    from warehouse.restated_months
    union all
    select
        cast(date_trunc('month', match_date) as date) as month,
        hash(matches) as part
    from warehouse.matches
)

select
    month,
    hash(sum(part), (select sum(hash(teams.team_id, teams.team)) from warehouse.teams))
        as key
from parts
group by month;
