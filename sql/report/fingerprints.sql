-- A hash of the rows in each part of a data query.
select
    part,
    sum(hash(*columns(*))) as fingerprint
from data_query
group by part
order by part;
