-- The states that this line of history has backed up, oldest first.
select milestone from milestones
order by position;
