-- How far a warehouse or a backup reaches.
select
    (select max(runs.run_id) from runs) as run_id,
    count(*) as match_count,
    max(match_date) as last_match_date
from matches;
