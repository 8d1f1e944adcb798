-- One row for each restated month and system.
with followed as (
    select
        month,
        system,
        team_id,
        rank,
        rating,
        rating_change,
        has_new_matches,
        rank() over (partition by month, system order by rating desc) as rank_by_rating
    from restated_rankings
)

select
    month,
    system,
    count(*) filter (where rank != rank_by_rating) as misplaced_teams,
    count(*) - count(distinct team_id) as repeated_teams,
    count(*) filter (where not isfinite(rating)) as broken_ratings,
    count(*) filter (where not has_new_matches and rating_change != 0) as moves_with_no_match
from followed
group by all;
