-- Keep an estimate under its key, once.
insert into estimates
select
    $key as estimate_key,
    $estimate as estimate,
    $day as stored_on
where $key not in (select estimates.estimate_key from estimates);
