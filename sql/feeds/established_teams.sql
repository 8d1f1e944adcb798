-- The teams of which the feed has had three matches.
select team from teams
where is_established;
