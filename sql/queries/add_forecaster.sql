-- Record the estimate that a system publishes, unless it is the one that it published last.
insert into forecasters
select
    $run_id as run_id,
    $system as system,
    $model as model,
    $made_on as made_on,
    $last_match_date as last_match_date,
    $estimate_key as estimate_key
where not exists (
    select 1 from newest_forecasters as newest
    where
        newest.system = $system
        and newest.estimate_key = $estimate_key
        and newest.last_match_date = $last_match_date
);
