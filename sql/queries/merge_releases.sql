-- Replace the releases that `incoming` holds. One that the feed no longer serves stays, unless it
-- lies among those that it does and a new date has appeared near it: then it has been re-dated.
create or replace temp table served as
select distinct cast(release_date as date) as release_date from incoming;

delete from fifa_rankings
where
    release_date in (select served.release_date from served)
    or release_date in (
        select stored.release_date
        from (select distinct release_date from fifa_rankings) as stored
        inner join served on abs(stored.release_date - served.release_date) <= 31
        where
            $is_whole
            and served.release_date not in (select fifa_rankings.release_date from fifa_rankings)
            and stored.release_date > (select min(served.release_date) from served)
            and stored.release_date < (select max(served.release_date) from served)
    );

insert into fifa_rankings by name
select * from incoming
order by release_date, rank;
