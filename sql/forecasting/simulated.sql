-- Each tournament's newest simulation that stands.
select
    tournament,
    as_of,
    snapshot_id,
    inputs_key,
    bool_and(chance in (0, 1)) as is_settled
from standing_simulations
group by tournament, run_id, as_of, snapshot_id, inputs_key
qualify row_number() over (partition by tournament order by run_id desc) = 1;
