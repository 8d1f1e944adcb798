-- Every team that has an identifier.
select * from teams
order by team_id;
