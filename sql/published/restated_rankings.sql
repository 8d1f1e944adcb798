-- One row for each month, system and ranked team: what today's data says about that month's end,
-- blind to later matches. It changes with every late match or correction.
create view restated_rankings as
select * exclude (snapshot_id, revision, kind, is_monthly, is_latest, is_restated)
from ranking_history
where is_restated;
