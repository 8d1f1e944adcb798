-- How new the stored data is.
select
    (select cast(max(matches.match_date) as text) from matches) as last_match_date,
    (select cast(max(fifa_rankings.release_date) as text) from fifa_rankings) as fifa_release_date,
    (select count(*) from quarantine) as quarantined_rows;
