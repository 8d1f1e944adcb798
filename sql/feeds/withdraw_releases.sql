-- Delete the releases that an earlier fifa_rankings.csv gave, and that are not among those now
-- `listed`. A new table speaks for all time; FIFA's own files, from their first release on.
delete from fifa_rankings
where
    from_table
    and len(cast($listed as date [])) > 0
    and not list_contains(cast($listed as date []), release_date)
    and ($from_table or release_date > list_min(cast($listed as date [])))
returning release_date;
