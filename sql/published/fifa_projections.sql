-- One row for each team in each of FIFA's releases since 2018, and in the next, as FIFA's formula
-- projects it from the release before and the matches since.
create table fifa_projections as
with projected as (
    select
        cast(release_date as date) as release_date,
        cast(previous_release_date as date) as previous_release_date,
        cast(team as text) as team,
        cast(matches_played as integer) as matches_played,
        cast(points as double) as points,
        cast(rank as integer) as rank
    from computed_fifa_projections
)

select
    projected.release_date,
    teams.team_id,
    projected.* exclude (release_date),
    official.points as official_points,
    official.rank as official_rank,
    previous.points as previous_points,
    previous.rank as previous_rank
from projected
left join teams on projected.team = teams.team
left join fifa_rankings as official
    on projected.release_date = official.release_date and projected.team = official.team
left join fifa_rankings as previous
    on projected.previous_release_date = previous.release_date and projected.team = previous.team
order by projected.previous_release_date, projected.rank, projected.team;
