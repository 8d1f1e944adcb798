-- A hash of the rows in each part of a data query.
select
    part,
    sum(hash(queried)) as fingerprint
from data_query as queried
group by part
order by part;
