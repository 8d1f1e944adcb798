-- The files that were `received` for a feed, and the rows `held_back` from them.
insert or replace into feeds values ($feed, $inputs_key, $recheck_on);

insert into downloads by name
select
    *,
    $run_id as run_id,
    $feed as feed
from received;

delete from quarantine
where feed = $feed;

insert into quarantine by name
select
    *,
    $feed as feed
from held_back;
