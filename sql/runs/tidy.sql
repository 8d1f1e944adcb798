-- Retention: what nothing refers to, old cached estimates, and all but the newest draws.
delete from snapshots
where snapshot_id in (select replaced_snapshots.snapshot_id from replaced_snapshots);

delete from snapshot_ratings
where snapshot_id not in (select snapshots.snapshot_id from snapshots);

delete from snapshot_draws
where snapshot_id not in (
    select snapshots.snapshot_id from snapshots
    where
        snapshots.kind = 'published'
        and snapshots.run_id not in (select retractions.run_id from retractions)
    qualify
        row_number() over (
            partition by snapshots.system
            order by snapshots.snapshot_date desc, snapshots.revision desc
        ) <= 3
);

delete from estimates
where
    stored_on < cast($today as date) - interval 90 day
    and estimate_key not in (select kept.estimate_key from published_estimates as kept);

delete from posteriors
where fit_id not in (
    select fits.fit_id from fits
    where
        fits.outcome = 'passed'
        and fits.fit_id in (select kept.fit_id from posteriors as kept)
        and fits.run_id not in (select retractions.run_id from retractions)
    qualify
        row_number() over (partition by fits.system order by fits.as_of desc, fits.fit_id desc) <= 2
        or row_number() over (partition by fits.system order by fits.fit_id desc) = 1
);
