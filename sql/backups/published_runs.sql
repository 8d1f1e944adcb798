-- The runs that made a publication's record, from its Parquet files.
select
    run_id,
    started_at
from read_parquet($runs)
where
    (flow = 'retract' and outcome != 'failed')
    or run_id in (select taken.run_id from read_parquet($snapshots) as taken);
