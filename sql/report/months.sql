-- The tables on offer: each restated month from a system's first monthly one, and each month's last
-- published snapshot.
with restated as (
    select
        *,
        'backfill' as kind,
        false as is_latest
    from restated_months
    qualify
        month >= min(if(is_monthly, month, null)) over (partition by system)
        or month >= (
            select min(snapshots.month) from snapshots
            where snapshots.system = restated_months.system
        )
),

offered as (
    select * from restated
    union all by name
    select * from snapshots
    where is_monthly
)

select
    system,
    strftime(month, '%Y-%m') as month,
    kind = 'published' as is_published,
    is_monthly,
    is_latest,
    snapshot_date,
    last_match_date,
    fifa_release_date,
    comparable
from offered
where system in (select systems.system from systems)
order by system, month, is_published;
