-- One row for each run, up to the one that wrote this file.
create or replace table runs as
select
    *,
    epoch(finished_at - started_at) as seconds
from warehouse.runs
order by run_id;
