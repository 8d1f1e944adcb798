-- The joint draws of some teams' ratings. `number` is a team's place in the list, from 1.
select
    list_position($teams, team) as number,
    draw,
    rating
from rating_draws
where system = $system and list_contains($teams, team);
