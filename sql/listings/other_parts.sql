-- The parts of a team's move in some months that do not come from its own matches.
select
    coalesce(sum(other_matches), 0) as other_matches,
    coalesce(sum(time), 0) as time,
    coalesce(sum(squads), 0) as squads
from rating_changes
where system = $system and team = $team and month between $since and $until;
