-- Retention: what nothing refers to, old cached estimates, and all but the newest draws.
delete from snapshot_ratings
where snapshot_id not in (select snapshots.snapshot_id from snapshots);

delete from snapshot_draws
where snapshot_id not in (
    select arg_max(snapshots.snapshot_id, (snapshots.snapshot_date, snapshots.revision))
    from snapshots
    where snapshots.kind = 'published'
    group by snapshots.system
);

delete from estimates
where
    stored_on < cast($today as date) - interval 90 day
    and estimate_key not in (select forecasters.estimate_key from forecasters)
    and estimate_key not in (select current_estimates.estimate_key from current_estimates);

delete from posteriors
where fit_id not in (
    select fits.fit_id from fits
    where fits.outcome = 'passed' and fits.fit_id in (select kept.fit_id from posteriors as kept)
    qualify
        row_number() over (partition by fits.system order by fits.as_of desc, fits.fit_id desc) <= 2
        or row_number() over (partition by fits.system order by fits.fit_id desc) = 1
);
