-- One row for each snapshot: a table that a run put on record, with FIFA's release on its date.
create table snapshots as
with releases as (
    select distinct release_date from fifa_rankings
),

feed_days as (
    select distinct match_date from matches
    where source != 'edit'
),

-- A later run may show a retracted run's fit. A filter's ratings do not come from its fit.
withdrawn as (
    select fits.fit_id from warehouse.fits
    inner join warehouse.retractions on fits.run_id = retractions.run_id
    inner join systems on fits.system = systems.system
    where not systems.is_sequential
),

taken as (
    select
        stored.* exclude (inputs_key),
        cast(date_trunc('month', stored.snapshot_date) as date) as month,
        releases.release_date as fifa_release_date,
        stored.run_id in (select retractions.run_id from warehouse.retractions)
        or coalesce(stored.fit_id in (select withdrawn.fit_id from withdrawn), false)
            as is_retracted,
        -- The feed may since have filled the gap before an edit, unseen by this snapshot.
        is_comparable(
            releases.release_date, least(feed_days.match_date, feed_ends.last_match_date)
        ) as comparable
    from warehouse.snapshots as stored
    asof left join releases on stored.snapshot_date >= releases.release_date
    asof left join feed_days on stored.last_match_date >= feed_days.match_date
    asof left join warehouse.feed_ends on stored.run_id >= feed_ends.run_id
    where stored.snapshot_id not in (
        select gone.snapshot_id from warehouse.replaced_snapshots as gone
    )
),

marked as (
    select
        *,
        kind = 'published' and not is_retracted as stands
    from taken
)

select
    * exclude (stands),
    stands and row_number() over (
        partition by system, month, stands order by snapshot_date desc, revision desc
    ) = 1 as is_monthly,
    stands and row_number() over (
        partition by system, stands order by snapshot_date desc, revision desc
    ) = 1 and system in (select systems.system from systems) as is_latest
from marked
order by system, snapshot_date, revision;
