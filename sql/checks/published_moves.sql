-- One row for each sequential system: how far apart three accounts of its moves are, at worst.
with parts as (
    select
        system,
        max(abs(rating_change - own_matches - other_matches - time - squads)) as parts_error,
        sum(matches_played) as sides_counted,
        sum(own_matches) as own_matches
    from rating_changes
    group by system
),

by_match as (
    select
        system,
        2 * count(*) as sides_rated,
        sum(home_change + away_change) as own_matches,
        max(abs(p_home + p_draw + p_away - 1)) as largest_sum_error
    from match_ratings
    group by system
),

by_table as (
    select
        ranked.system,
        max(abs(ranked.rating_change - changes.rating_change)) as table_error
    from restated_rankings as ranked
    inner join rating_changes as changes using (system, month, team_id)
    group by ranked.system
)

select
    system,
    parts.parts_error,
    coalesce(by_table.table_error, 0) as table_error,
    coalesce(abs(parts.own_matches - by_match.own_matches), 1) as matches_error,
    cast(parts.sides_counted - coalesce(by_match.sides_rated, 0) as integer) as unrated_sides,
    by_match.largest_sum_error
from parts
left join by_match using (system)
left join by_table using (system);
