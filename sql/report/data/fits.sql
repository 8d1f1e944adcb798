-- The newest fits.
select * exclude (settings, versions, fit_key, seed) from fits
order by fit_id desc
limit 10;
