-- One row for each system and ranked team, in the system's newest published snapshot.
create view latest_rankings as
select * exclude (is_monthly, is_latest, is_restated) from ranking_history
where is_latest;
