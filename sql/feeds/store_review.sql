-- What came with the matches: the `announced` fixtures, the `changes`, and what was `noticed`,
-- also `about_edits`.
delete from fixtures;

insert into fixtures by name select * from announced;

insert into match_changes by name
select
    *,
    $run_id as run_id
from changes;

delete from edit_notices;

insert into edit_notices by name select * from about_edits;

insert into notices
select
    $run_id as run_id,
    found.kind,
    found.message
from (
    select * from noticed
    union all
    select * from about_edits
) as found
where found.message not in (select notices.message from notices);

insert into feed_ends
select
    $run_id as run_id,
    max(match_date) as last_match_date
from feed_matches;
