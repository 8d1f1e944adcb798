-- The runs that have not put a publication in force. Their snapshots, forecasts and chances are not
-- yet on record, and are deleted if the run ends without one.
create table pending_runs (run_id integer primary key);

-- A backfill gives way to a later one of the same system and date.
create view replaced_snapshots as
select snapshot_id from snapshots
where kind = 'backfill'
qualify snapshot_id < max(snapshot_id) over (partition by system, snapshot_date);
