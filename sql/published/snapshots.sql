-- One row for each snapshot: a table that a run put on record, with FIFA's release on its date.
create table snapshots as
with releases as (
    select distinct release_date from fifa_rankings
),

taken as (
    select
        stored.* exclude (inputs_key),
        cast(date_trunc('month', stored.snapshot_date) as date) as month,
        releases.release_date as fifa_release_date,
        stored.run_id in (select retractions.run_id from warehouse.retractions) as is_retracted
    from warehouse.snapshots as stored
    asof left join releases on stored.snapshot_date >= releases.release_date
),

marked as (
    select
        *,
        kind = 'published' and not is_retracted as stands
    from taken
)

select
    * exclude (stands),
    is_comparable(fifa_release_date, last_match_date) as comparable,
    stands and row_number() over (
        partition by system, month, stands order by snapshot_date desc, revision desc
    ) = 1 as is_monthly,
    stands and row_number() over (
        partition by system, stands order by snapshot_date desc, revision desc
    ) = 1 and system in (select systems.system from systems) as is_latest
from marked
order by system, snapshot_date, revision;
