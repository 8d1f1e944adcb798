-- A system's ranking on a date, or its newest.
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
    has_new_matches
from ranking_at($system, coalesce(cast($day as date), date '9999-12-31'))
where $confederation is null or upper(confederation) = upper($confederation)
order by rank, team
limit $top;
