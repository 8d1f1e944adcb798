-- One row for each file of a download that was stored.
create table downloads as
select * from warehouse.downloads
order by all;
