-- One row for each snapshot: a table that a run put on record, with FIFA's release on its date.
create table snapshots as
with releases as (
    select distinct release_date from fifa_rankings
),

taken as (
    select
        stored.* exclude (inputs_key),
        cast(date_trunc('month', stored.snapshot_date) as date) as month,
        releases.release_date as fifa_release_date
    from warehouse.snapshots as stored
    asof left join releases on stored.snapshot_date >= releases.release_date
)

select
    *,
    is_comparable(fifa_release_date, last_match_date) as comparable,
    row_number() over (
        partition by system, month
        order by kind = 'published' desc, snapshot_date desc, revision desc
    ) = 1 and kind = 'published' as is_monthly,
    row_number() over (
        partition by system order by kind = 'published' desc, snapshot_date desc, revision desc
    ) = 1 and kind = 'published' and system in (select systems.system from systems) as is_latest
from taken
order by system, snapshot_date, revision;
