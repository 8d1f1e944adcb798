-- The teams whose matches the user's edits have changed since a run.
select distinct unnest([home_team, away_team]) as team
from match_changes
where is_edit and run_id > $run_id;
