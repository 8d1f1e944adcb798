-- Keep those of the `noticed` that have not been given before, and give them.
insert into notices
select
    $run_id as run_id,
    kind,
    message
from noticed
where cast(message as text) not in (select notices.message from notices)
returning message;
