-- Whether the user's edits have changed a match since a run, or give a score that the guard has not
-- passed. The latter is no change if a download that was held back had the same score.
with edited as (
    select match_date from match_changes
    where is_edit and run_id > $run_id
    union all
    select matches.match_date from matches
    anti join guarded_matches using (match_date, home_team, away_team, home_score, away_score)
    where matches.source = 'edit'
)

select count(*) > 0 as is_edited
from edited;
