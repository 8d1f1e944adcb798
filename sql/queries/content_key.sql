-- Changes whenever anything that is published, the log of runs aside, changes.
select
    md5(concat_ws(
        '|',
        (select string_agg(feeds.inputs_key order by feeds.feed) from feeds),
        (select string_agg(problems.message order by problems.topic) from problems),
        (select string_agg(elo_progress.rules_key order by elo_progress.system) from elo_progress),
        (select max(downloads.run_id) from downloads),
        (select max(snapshots.snapshot_id) from snapshots),
        (select max(fits.fit_id) from fits),
        (select max(forecasters.run_id) from forecasters),
        (select max(forecasts.run_id) from forecasts)
    )) as content_key;
