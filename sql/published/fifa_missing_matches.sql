-- One row for each team that a release moved although we have no match of its. We lack a
-- match or, more rarely, FIFA has corrected an old one.
create view fifa_missing_matches as
select * exclude (first_match_date) from fifa_moves
where first_match_date is null;
