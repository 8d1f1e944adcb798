-- How close each projection came, and how many teams the release moved with no match of ours.
select
    release_date,
    team_count,
    exact_rank_count,
    missing_count
from fifa_release_checks
order by release_date;
