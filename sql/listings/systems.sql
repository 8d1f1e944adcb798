-- The systems, with the default first.
select
    system as name,
    is_sequential,
    is_daily
from systems
order by is_default desc, system asc;
