-- Put a run's chances on record.
insert into simulations by name
select
    simulated.* exclude (team),
    teams.team_id
from simulated
inner join teams on simulated.team = teams.team;
