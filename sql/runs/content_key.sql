-- Changes whenever anything that is published, the log of runs aside, changes.
select
    md5(concat_ws(
        '|',
        (select string_agg(feeds.inputs_key order by feeds.feed) from feeds),
        (select sum(hash(teams)) from teams),
        (select sum(hash(team_spells, team_spells.end_date >= $today)) from team_spells),
        (select sum(hash(team_names)) from team_names),
        (select sum(hash(notices)) from notices),
        (select sum(hash(quarantine)) from quarantine),
        (select sum(hash(restated_months)) from restated_months),
        (select sum(hash(requests)) from requests),
        (select sum(hash(retractions)) from retractions),
        (select max(published_estimates.run_id) from published_estimates),
        (select max(downloads.run_id) from downloads),
        (select max(snapshots.snapshot_id) from snapshots),
        (select max(fits.fit_id) from fits),
        (select max(forecasts.run_id) from forecasts)
    )) as content_key;
