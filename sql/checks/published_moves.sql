-- One row for each sequential system: how far apart three accounts of its moves are, at worst.
with sides as (
    select
        system,
        cast(date_trunc('month', match_date) as date) as month,
        abs(p_home + p_draw + p_away - 1) as sum_error,
        unnest([home_team_id, away_team_id]) as team_id,
        unnest([home_change, away_change]) as points
    from match_ratings
),

by_match as (
    select
        system,
        month,
        team_id,
        count(*) as matches_played,
        sum(points) as points,
        max(sum_error) as sum_error
    from sides
    group by all
),

by_table as (
    select
        system,
        month,
        team_id,
        rating_change
    from restated_rankings
    where
        rating_change != 0
        and system in (
            select systems.system from systems
            where systems.is_sequential
        )
)

-- A month that an account leaves out is one with no match and no move.
select
    system,
    max(abs(
        parts.rating_change - own_matches - confederation_matches - opponents_matches
        - remaining_matches - scale_shift - time - squads
    )) as parts_error,
    coalesce(max(abs(by_table.rating_change - coalesce(parts.rating_change, 0))), 0) as table_error,
    max(abs(coalesce(own_matches, 0) - coalesce(by_match.points, 0))) as matches_error,
    count(*) filter (
        where coalesce(parts.matches_played, 0) != coalesce(by_match.matches_played, 0)
    ) as unrated_sides,
    max(by_match.sum_error) as largest_sum_error
from packed_rating_changes as parts
full join by_match using (system, month, team_id)
full join by_table using (system, month, team_id)
group by system;
