-- The parts of some teams' moves in some months that do not come from their own matches, in words.
with monthly as (
    unpivot (
        select * from packed_rating_changes
        where system = $system and month between $since and $until and list_contains($teams, team)
    )
    on confederation_matches, opponents_matches, remaining_matches, scale_shift, time, squads
    into name cause value points
),

totals as (
    select
        team,
        cause,
        round(sum(points), 3) as points
    from monthly
    group by all
)

select
    totals.*,
    words.part,
    words.reason,
    words.matches_named
from totals
inner join move_reasons as words
    on
        totals.cause = words.cause
        and totals.points >= words.points_from
        and totals.points < words.points_below
where totals.points != 0
order by totals.team, words.position;
