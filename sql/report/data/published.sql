-- A system's last published table of each month, by year.
select
    year(month) as part,
    month,
    team_id,
    confederation,
    rank,
    rank_low,
    rank_high,
    rank_change,
    rating,
    rating_low,
    rating_high,
    p_best,
    fifa_rank,
    fifa_gap,
    fifa_outside_interval
from monthly_rankings
where system = $system and kind = 'published';
