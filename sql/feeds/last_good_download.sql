-- For each feed whose stored state came from a withdrawn run, its files from the last other run.
with spoilt as (
    select feed from downloads
    group by feed
    having max(run_id) in (select retractions.run_id from retractions)
)

select downloads.* from downloads
inner join spoilt on downloads.feed = spoilt.feed
where downloads.run_id not in (select retractions.run_id from retractions)
qualify downloads.run_id = max(downloads.run_id) over (partition by downloads.feed);
