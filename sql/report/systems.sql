-- The systems, with the default first, and the first month that the report has of each.
with offered as (
    select
        system,
        month
    from restated_months
    where is_monthly
    union all
    select
        system,
        month
    from snapshots
    where is_monthly
)

select
    systems.system,
    systems.is_sequential,
    systems.is_daily,
    cast(min(offered.month) as text) as first_month
from systems
left join offered on systems.system = offered.system
group by systems.system, systems.is_sequential, systems.is_daily, systems.is_default
order by systems.is_default desc, systems.system asc;
