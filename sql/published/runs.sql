-- One row for each run, up to the one that wrote this file.
create or replace table runs as
with ended as (
    select * from warehouse.runs
    where run_id != $run_id
    union all
    select
        * replace (
            cast($finished_at as timestamp) as finished_at, $outcome as outcome, $message as message
        )
    from warehouse.runs
    where run_id = $run_id
)

select
    *,
    epoch(finished_at - started_at) as seconds
from ended
order by run_id;
