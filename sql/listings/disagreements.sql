-- The teams that FIFA underrates most, then those that it overrates most, in a month or the last
-- comparable one.
with chosen as (
    select * from fifa_disagreements
    where system = $system
    qualify month = coalesce(date_trunc('month', cast($day as date)), max(month) over ())
)

select
    team,
    rank,
    rank_low,
    rank_high,
    fifa_rank,
    fifa_gap,
    verdict,
    fifa_outside_interval,
    system,
    month,
    last_match_date,
    fifa_release_date
from chosen
qualify
    row_number() over (partition by verdict order by abs(fifa_gap) desc, rank asc)
    <= coalesce($top, 1000)
order by fifa_gap desc, rank asc;
