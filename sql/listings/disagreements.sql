-- The teams that FIFA underrates most, then those that it overrates most, in a month or the last
-- comparable one.
with chosen as (
    select * from fifa_disagreements
    where system = $system
    qualify month = coalesce(date_trunc('month', cast($day as date)), max(month) over ())
),

common as (
    select
        team_id,
        rank() over (order by rank) as common_rank
    from monthly_rankings
    where system = $system and fifa_gap is not null and month in (select chosen.month from chosen)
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
    fifa_release_date,
    common_rank
from chosen
inner join common using (team_id)
qualify
    row_number() over (partition by verdict order by abs(fifa_gap) desc, rank asc)
    <= coalesce($top, 1000)
order by fifa_gap desc, rank asc;
