-- Whether each of another warehouse's runs is one of ours.
select count(*) = 0 as has_runs
from theirs
anti join runs using (run_id, started_at);
