-- One row for each kind of change, and one for the notices, that a run brought.
with changes as (
    select kind from match_changes
    where run_id = $run_id
    union all
    select 'notices' as kind from notices
    where run_id = $run_id
)

select
    kind,
    count(*) as changes
from changes
group by kind
order by kind;
