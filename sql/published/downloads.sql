-- One row for each file of a download that was stored.
create table downloads as
select * replace (public_text(if(origin like '%://%', origin, parse_filename(origin))) as origin)
from warehouse.downloads
order by all;
