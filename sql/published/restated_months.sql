-- One row for each month and system that has a restated table, with FIFA's release on its date.
create table restated_months as
with releases as (
    select distinct release_date from fifa_rankings
),

feed_days as (
    select distinct match_date from matches
    where source != 'edit'
),

published as (
    select * from snapshots
    where kind = 'published' and not is_retracted
),

requested as (
    select * from warehouse.requests
    where part = 'table'
),

dated as (
    select
        stored.month,
        stored.system,
        stored.method,
        stored.last_match_date,
        least(last_day(stored.month), greatest(
            stored.month,
            stored.last_match_date,
            (select max(published.snapshot_date) from published)
        )) as snapshot_date,
        stored.month not in (
            select published.month from published
            where published.system = stored.system
        ) and (last_day(stored.month) >= systems.monthly_from or requested.month is not null)
            as is_monthly
    from warehouse.restated_months as stored
    inner join systems on stored.system = systems.system
    left join requested on stored.system = requested.system and stored.month = requested.month
    where stored.part = 'table'
)

select
    dated.*,
    releases.release_date as fifa_release_date,
    is_comparable(releases.release_date, feed_days.match_date) as comparable
from dated
asof left join releases on dated.snapshot_date >= releases.release_date
asof left join feed_days on dated.last_match_date >= feed_days.match_date
order by dated.system, dated.month;
