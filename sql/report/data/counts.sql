-- How many matches are stored, and how many rows held back.
select
    (select count(*) from matches) as match_count,
    (select count(*) from quarantine) as quarantine_count;
