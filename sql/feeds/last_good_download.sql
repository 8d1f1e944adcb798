-- For each feed whose newest download belongs to a retracted or unpublished run, the files of the
-- last download that a ranking still on record was made from. Edits are never taken back.
select * from good_downloads as good
where
    feed != 'edits'
    and run_id < (
        select max(downloads.run_id) from downloads
        where downloads.feed = good.feed
    );
