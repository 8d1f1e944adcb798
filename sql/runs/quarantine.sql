-- The first rows held back from the current download, each with the count of them all.
select
    *,
    count(*) over () as total
from quarantine
order by file, line
limit $top;
