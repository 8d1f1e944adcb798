-- The least likely wins in a period, on each kind of occasion. The table `upsets` has the
-- first hundred of all time, and is far quicker to read.
with wins as (
    select * from upsets
    where $is_all_time and coalesce($top, 1e9) <= 100
    union all
    select * from packed_upsets
    where not ($is_all_time and coalesce($top, 1e9) <= 100)
)

select
    occasion,
    match_date,
    team,
    opponent,
    goals_for,
    goals_against,
    venue,
    tournament,
    p_win,
    system
from wins
where system = $system and match_date between $since and $until
qualify row_number() over (partition by occasion order by p_win, match_id) <= coalesce($top, 1e9)
order by occasion, p_win, match_id;
