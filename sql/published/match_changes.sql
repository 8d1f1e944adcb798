-- One row for each match that a download added, corrected or removed.
create table match_changes as
select * from warehouse.match_changes
order by run_id, match_date, home_team, away_team;
