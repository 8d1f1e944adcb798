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
    ended.* replace (public_text(ended.message) as message),
    epoch(ended.finished_at - ended.started_at) as seconds,
    retractions.run_id is not null as is_retracted,
    retractions.reason as retraction_reason
from ended
left join warehouse.retractions on ended.run_id = retractions.run_id
order by ended.run_id;
