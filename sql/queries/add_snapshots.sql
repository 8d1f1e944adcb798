-- Snapshot `rated`, which is standings with ratings, on each of its dates.
-- A backfill replaces an earlier backfill of its date; a published snapshot adds a revision.
delete from snapshots
where
    system = $system
    and kind = 'backfill'
    and $kind = 'backfill'
    and snapshot_date in (select cast(rated.snapshot_date as date) from rated);

create or replace temp table added as
with dates as (
    select distinct
        cast(snapshot_date as date) as snapshot_date,
        last_match_date
    from rated
    order by snapshot_date
)

select
    dates.*,
    nextval('snapshot_ids') as snapshot_id,
    (
        select count(*) + 1 from snapshots
        where
            snapshots.system = $system
            and snapshots.kind = $kind
            and snapshots.snapshot_date = dates.snapshot_date
    ) as revision
from dates;

insert into snapshots by name
select
    *,
    $run_id as run_id,
    $system as system,
    $kind as kind,
    $method as method,
    $inputs_key as inputs_key,
    $fit_id as fit_id
from added;

insert into snapshot_ratings by name
select
    rated.* exclude (snapshot_date, last_match_date, team),
    added.snapshot_id,
    case
        when rated.status = 'ranked'
            then
                rank()
                    over (partition by added.snapshot_id, rated.status order by rated.rating desc)
    end as rank
from rated
inner join added on cast(rated.snapshot_date as date) = added.snapshot_date;
