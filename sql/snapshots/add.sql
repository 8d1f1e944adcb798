-- Snapshot `rated`, with the `drawn` ratings of its ranked teams.
-- A published snapshot adds a revision to its date. A backfill will replace any earlier one.
insert into snapshots by name
select
    $run_id as run_id,
    $system as system,
    $day as snapshot_date,
    if($kind = 'published', count(*), 0) + 1 as revision,
    $kind as kind,
    $method as method,
    $last_match_date as last_match_date,
    $inputs_key as inputs_key,
    $fit_id as fit_id
from snapshots
where system = $system and kind = $kind and snapshot_date = $day;

insert into snapshot_ratings by name
select
    rated.* exclude (team),
    teams.team_id,
    currval('snapshot_ids') as snapshot_id
from rated
inner join teams on rated.team = teams.team;

insert into snapshot_draws by name
select
    drawn.draws,
    teams.team_id,
    currval('snapshot_ids') as snapshot_id
from drawn
inner join teams on cast(drawn.team as text) = teams.team
where $kind = 'published';
