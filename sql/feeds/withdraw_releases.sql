-- Delete the releases that an earlier fifa_rankings.csv gave, and that are not among those now
-- `listed`. A new table speaks for all time; FIFA's own files, from their first release on.
delete from fifa_rankings
where
    from_table
    and release_date not in (select listed.release_date from listed)
    and ($from_table or release_date > (select min(listed.release_date) from listed))
returning release_date;
