-- One row for each month and system.
select
    month,
    system,
    min(rank) as best_rank,
    count(*) - max(rank) as spare_ranks,
    count(*) - count(distinct team_id) as repeated_teams,
    count(*) filter (where not isfinite(rating)) as broken_ratings
from monthly_rankings
group by all;
