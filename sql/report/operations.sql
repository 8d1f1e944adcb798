-- One data file: the newest runs, fits and notices, and what is held in quarantine.
with newest_runs as (
    select
        started_at,
        flow,
        outcome,
        seconds
    from runs
    order by run_id desc
    limit 10
),

newest_fits as (
    select * exclude (settings, versions, fit_key, seed) from fits
    order by fit_id desc
    limit 10
),

newest_notices as (
    select message from notices
    where run_id = (select max(newest.run_id) from notices as newest)
    order by message
    limit 50
),

fitted as (
    select * from system_parameters
    where isfinite(value)
),

held as (
    select * from quarantine
    order by file, line
    limit 50
)

select
    'operations' as name,
    json_object(
        'match_count', (select count(*) from matches),
        'quarantine_count', (select count(*) from quarantine),
        'runs', (select coalesce(list(newest_runs), []) from newest_runs),
        'fits', (select coalesce(list(newest_fits), []) from newest_fits),
        'notices', (select coalesce(list(newest_notices.message), []) from newest_notices),
        'quarantine', (select coalesce(list(held), []) from held),
        'parameters', (select coalesce(list(fitted), []) from fitted)
    ) as content;
