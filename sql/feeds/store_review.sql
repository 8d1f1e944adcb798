-- What came with the matches: the `announced` fixtures, the `changes`, and what was `noticed`.
delete from fixtures;

insert into fixtures by name select * from announced;

insert into match_changes by name
select
    *,
    $run_id as run_id
from changes;

insert into notices
select
    $run_id as run_id,
    noticed.kind,
    noticed.message
from noticed
where noticed.message not in (select notices.message from notices);
