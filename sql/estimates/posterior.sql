-- The passed fit with this key or, failing that, the newest one that was known on the day.
select
    fits.fit_id,
    fits.fit_key,
    fits.last_match_date,
    posteriors.estimate,
    posteriors.draws
from fits
inner join posteriors on fits.fit_id = posteriors.fit_id
where
    fits.system = $system
    and fits.model = $model
    and fits.run_id not in (select retractions.run_id from retractions)
    and (fits.fit_key = $fit_key or fits.as_of <= $day)
order by fits.fit_key = $fit_key desc, fits.as_of desc, fits.fit_id desc
limit 1;
