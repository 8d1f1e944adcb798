-- Each column of a system's newest estimate.
select
    parameter,
    list(team order by team) as teams,
    list(value order by team) as numbers
from team_parameters
where system = $system
group by parameter;
