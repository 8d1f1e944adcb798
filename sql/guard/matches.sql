-- The matches up to a day, as the guard last passed them.
select * from guarded_matches
where match_date <= $day;
