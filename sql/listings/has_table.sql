-- Whether a system has a restated table with some ranked team at the end of a date.
select count(*) > 0 as has_table from ranking_at($system, $day);
