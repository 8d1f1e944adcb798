-- What there is to say about the edits in force.
select message from edit_notices
order by rowid;
