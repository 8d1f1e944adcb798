-- A system's table on a date: restated, or as it was published.
with chosen as (
    select * from ranking_at($system, $day)
    where not $published
    union all by name
    select * from published_at($system, $day)
    where $published
),

counted as (
    select
        *,
        if(fifa_gap is null, null, rank() over (partition by fifa_gap is null order by rank))
            as common_rank
    from chosen
)

select
    rank,
    team,
    confederation,
    rating,
    rating_low,
    rating_high,
    rank_low,
    rank_high,
    rank_change,
    fifa_rank,
    fifa_gap,
    system,
    snapshot_date,
    kind,
    last_match_date,
    fifa_release_date,
    comparable,
    has_new_matches,
    common_rank
from counted
where $confederation is null or upper(confederation) = upper($confederation)
order by rank, team
limit $top;
