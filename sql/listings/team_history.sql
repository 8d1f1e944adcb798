-- A team's months, newest first.
select
    month,
    team,
    rank,
    rank_low,
    rank_high,
    rank_change,
    rating,
    rating_low,
    rating_high,
    fifa_rank,
    fifa_gap,
    last_match_date,
    fifa_release_date,
    comparable,
    system,
    kind
from monthly_rankings
where system = $system and team = $team
order by month desc
limit $top;
