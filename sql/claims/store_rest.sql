-- What came with the matches: the `announced` fixtures, the `changes`, and the words `about_edits`.
delete from fixtures;

insert into fixtures by name select * from announced;

insert into match_changes by name
select
    *,
    $run_id as run_id
from changes;

delete from edit_notices;

insert into edit_notices by name select * from about_edits;

insert into feed_ends
select
    $run_id as run_id,
    coalesce(max(match_date), date '0001-01-01') as last_match_date
from match_claims
where source != 'edit' and match_id is not null;
