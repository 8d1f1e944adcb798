-- One row for each file of a download that was stored.
create table downloads as
select * replace (public_text(origin) as origin) from warehouse.downloads
order by all;
