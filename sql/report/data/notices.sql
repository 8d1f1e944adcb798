-- The oddities that were last noticed in the feed.
select message from notices
where run_id = (select max(newest.run_id) from notices as newest)
order by message
limit 50;
