-- One row for each release that was projected: how close the projection came, and whether the
-- release shows that the sources lack matches.
create table fifa_release_checks as
with scored as (
    select
        release_date,
        count(*) as team_count,
        count(*) filter (where rank = official_rank) as exact_rank_count,
        count(*) filter (where matches_played > 0) as played_count,
        count(*) filter (
            where matches_played > 0 and abs(points - official_points) <= 0.1
        ) as reproduced_count
    from fifa_projections
    where official_rank is not null
    group by release_date
),

evidence as (
    select
        release_date,
        count(*) - count(first_match_date) as missing_count,
        list(first_match_date order by first_match_date desc nulls first) as first_match_dates
    from fifa_moves
    group by release_date
),

-- A table may lack the matches of a fifth of the teams, so it must have seen the next team's.
judged as (
    select
        scored.*,
        case
            when scored.release_date >= (select min(moves.release_date) from fifa_moves as moves)
                then coalesce(evidence.missing_count, 0)
        end as missing_count,
        list_extract(evidence.first_match_dates, scored.team_count // 5 + 1) as needed
    from scored
    left join evidence on scored.release_date = evidence.release_date
),

marked as (
    select
        *,
        missing_count > team_count // 5 as lacks_matches
    from judged
)

select
    * exclude (needed),
    case
        when not lacks_matches
            then max(if(lacks_matches, release_date, needed)) over (order by release_date)
    end as comparable_from
from marked
order by release_date;
