-- How far other teams' matches moved the average team of a team's confederation in some months.
with moves as (
    select
        teams.confederation,
        sum(rating_changes.other_matches) as points
    from rating_changes
    inner join teams on rating_changes.team_id = teams.team_id
    where
        rating_changes.system = $system
        and rating_changes.month between $since and $until
        and teams.confederation = (
            select own.confederation from teams as own
            where own.team = $team
        )
    group by teams.confederation, teams.team_id
)

select
    confederation,
    avg(points) as points
from moves
group by confederation;
