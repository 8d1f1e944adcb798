-- One row for each Bayesian system, joint draw and ranked team, in the newest published snapshot.
-- A team's draws are centred on its published rating.
create table packed_rating_draws as
select
    snapshots.system,
    known.team_id,
    known.team,
    list_transform(
        stored.draws, lambda drawn: round(drawn, if(systems.is_sequential, 1, 3))
    ) as draws
from warehouse.snapshot_draws as stored
inner join snapshots on stored.snapshot_id = snapshots.snapshot_id
inner join systems on snapshots.system = systems.system
inner join warehouse.teams as known on stored.team_id = known.team_id
where snapshots.is_latest
order by snapshots.system, known.team;

create view rating_draws as
select
    system,
    cast(generate_subscripts(draws, 1) as integer) as draw,
    team_id,
    team,
    unnest(draws) as rating
from packed_rating_draws;

comment on table packed_rating_draws is 'The rows behind `rating_draws`. Read that view.';
