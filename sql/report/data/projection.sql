-- FIFA's next release, as projected.
select
    team_id,
    team,
    rank,
    points,
    matches_played,
    previous_rank - rank as rank_change,
    points - previous_points as points_change,
    previous_release_date
from fifa_projections
where release_date is null
order by rank, team;
