-- The teams that rose most, then those that fell most, in a month or the last one with any.
with chosen as (
    select * from movers
    where system = $system
    qualify month = coalesce(date_trunc('month', cast($day as date)), max(month) over ())
)

select
    team,
    rank,
    rank_change,
    rating_change,
    fifa_rank,
    fifa_rank_change,
    system,
    month,
    last_match_date,
    fifa_release_date
from chosen
qualify
    row_number() over (partition by rank_change > 0 order by abs(rank_change) desc, rank asc)
    <= coalesce($top, 1000)
order by rank_change desc, rank asc;
