-- What a run was the first to notice in the feed.
select message from notices
where run_id = $run_id and message not in (select edit_notices.message from edit_notices)
order by rowid;
