-- Name the present state, unless it is the last that was named.
insert into milestones (position, milestone, state_key)
select
    coalesce(max(milestones.position), 0) + 1 as position,
    cast(uuid() as text) as milestone,
    $state_key as state_key
from milestones
having $anew or arg_max(milestones.state_key, milestones.position) is distinct from $state_key;
