-- Replace the releases that `incoming` holds. One that a feed no longer serves stays.
delete from fifa_rankings
where release_date in (select cast(incoming.release_date as date) from incoming);

insert into fifa_rankings by name
select * from incoming
order by release_date, rank;
