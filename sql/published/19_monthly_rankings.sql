-- One row for each month, system and ranked team, in the month's last snapshot. A published
-- snapshot goes before a backfilled one.
create view monthly_rankings as
select * exclude (is_monthly, is_latest) from ranking_history
where is_monthly;
