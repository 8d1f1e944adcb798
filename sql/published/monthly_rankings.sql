-- One row for each month, system and ranked team, as published last in that month. A month with no
-- publication shows its restatement.
create view monthly_rankings as
select * exclude (is_monthly, is_latest, is_restated) from ranking_history
where is_monthly;
