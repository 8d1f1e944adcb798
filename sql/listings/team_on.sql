-- A team's rating and rank at the end of a date. A sequential system rates unranked teams too.
with ranked as (
    select * from ranking_at($system, $day)
    where team = $team
),

by_day as (
    select arg_max(rating_after, match_count) as rating from elo_history
    where system = $system and team = $team and match_date <= $day
),

by_month as (
    select arg_max(rating, month) as rating from rating_changes
    where not $is_daily and system = $system and team = $team and month <= $day
)

select
    (select ranked.rank from ranked) as rank,
    coalesce(
        (select ranked.rating from ranked),
        (select by_day.rating from by_day),
        (select by_month.rating from by_month)
    ) as rating;
