-- Delete the claims that the sources beside the feed have made since their last good download.
delete from claims
where
    source != 'feed'
    and run_id > (
        select coalesce(max(good_downloads.run_id), 0) from good_downloads
        where good_downloads.feed = claims.source || ' claims'
    )
returning source;
