-- The standing runs whose snapshots repeat ratings that one of these runs was the first to publish.
select distinct snapshots.run_id
from snapshots
asof inner join published_estimates as published
    on snapshots.system = published.system and snapshots.run_id >= published.run_id
where
    snapshots.kind = 'published'
    and list_contains($run_ids, published.run_id)
    and snapshots.run_id not in (select retractions.run_id from retractions)
    and not exists (
        select 1 from fits
        where
            fits.fit_id = snapshots.fit_id and list_contains($run_ids, fits.run_id)
            and not list_contains($sequential, fits.system)
    )
order by snapshots.run_id;
