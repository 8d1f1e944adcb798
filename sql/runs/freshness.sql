-- How new the sources are, whatever edits have added, and what was not stored as it came.
select
    (
        select cast(arg_max(feed_ends.last_match_date, feed_ends.rowid) as text) from feed_ends
    ) as last_match_date,
    (select cast(max(fifa_rankings.release_date) as text) from fifa_rankings) as fifa_release_date,
    (select cast(max(squad_values.value_date) as text) from squad_values) as squad_values_date,
    (select count(*) from quarantine) as quarantined_rows,
    array(
        select edit_notices.message from edit_notices
        order by edit_notices.rowid
    ) as edit_notices;
