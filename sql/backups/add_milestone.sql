-- Name the present state, unless it is the last that was named. A null key stands for that one.
insert into milestones (position, milestone, state_key)
select
    coalesce(max(milestones.position), 0) + 1 as position,
    cast(uuid() as text) as milestone,
    coalesce($state_key, '') as state_key
from milestones
having $anew or count(*) = 0 or arg_max(milestones.state_key, milestones.position) != $state_key;
