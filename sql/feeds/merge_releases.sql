-- Replace the releases that `incoming` holds. One that the feed no longer serves stays, unless it
-- lies among those that it does and a new date has appeared near it: then it has been re-dated.
create or replace temp table served as
select distinct cast(release_date as date) as release_date from incoming;

create or replace temp table redated as
with stored as (
    select distinct release_date from fifa_rankings
),

span as (
    select
        min(release_date) as first_date,
        max(release_date) as last_date
    from served
)

select stored.release_date
from stored
inner join span on stored.release_date between span.first_date and span.last_date
inner join served on abs(stored.release_date - served.release_date) <= 31
where
    $is_whole and served.release_date not in (select fifa_rankings.release_date from fifa_rankings);

delete from fifa_rankings
where
    release_date in (select served.release_date from served)
    or release_date in (select redated.release_date from redated);

insert into fifa_rankings by name
select * from incoming
order by release_date, rank;
