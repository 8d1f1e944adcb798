-- Whether a system has been sampled, or any month has been asked of it.
select
    exists(
        select 1 from fits
        where system = $system and model = $model and outcome = 'passed'
    )
    or exists(
        select 1 from requests
        where system = $system
    ) as is_in_use;
