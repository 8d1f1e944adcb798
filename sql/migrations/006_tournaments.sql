-- The chances that runs have published for tournaments. `snapshot_id` names the ratings that were
-- used, and `inputs_key` covers those, the tournament's file and its matches so far.
create table simulations (
    run_id integer not null,
    tournament text not null,
    name text not null,
    as_of date not null,
    snapshot_id integer not null,
    inputs_key text not null,
    team_id text not null,
    stage text not null,
    stage_number integer not null,
    chance double not null
);

-- A retraction withdraws a run's own chances, and any that rest on its ratings.
create view standing_simulations as
select simulations.* from simulations
inner join snapshots on simulations.snapshot_id = snapshots.snapshot_id
where
    simulations.run_id not in (select retractions.run_id from retractions)
    and snapshots.run_id not in (select retractions.run_id from retractions);
