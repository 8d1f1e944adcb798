-- A team's months, newest first. `common_rank` is its rank among the teams that FIFA ranks too.
with own as (
    select * from monthly_rankings
    where system = $system and team = $team
    order by month desc
    limit $top
),

counted as (
    select
        own.month,
        count(above.rank) + 1 as common_rank
    from own
    left join monthly_rankings as above
        on
            above.system = $system
            and own.month = above.month
            and own.rank > above.rank
            and above.fifa_gap is not null
    where own.fifa_gap is not null
    group by own.month
)

select
    own.month,
    own.team,
    own.rank,
    own.rank_low,
    own.rank_high,
    own.rank_change,
    own.rating,
    own.rating_low,
    own.rating_high,
    own.fifa_rank,
    own.fifa_gap,
    own.last_match_date,
    own.fifa_release_date,
    own.comparable,
    own.system,
    own.kind,
    counted.common_rank,
    own.snapshot_date
from own
left join counted on own.month = counted.month
order by own.month desc;
