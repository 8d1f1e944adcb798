-- The first rows that are held back from the current download.
select * from quarantine
order by file, line, reason
limit 50;
