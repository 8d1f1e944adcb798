-- The months that backfills and backtests have asked of a system.
select
    part,
    month
from requests
where system = $system
order by all;
