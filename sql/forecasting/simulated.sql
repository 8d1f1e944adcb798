-- A tournament's newest simulation that stands.
select
    as_of,
    snapshot_id,
    inputs_key,
    bool_and(chance in (0, 1)) as is_settled
from standing_simulations
where tournament = $tournament
group by run_id, as_of, snapshot_id, inputs_key
order by run_id desc
limit 1;
