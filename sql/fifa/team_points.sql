-- A team's matches with their points, newest first.
select * exclude (team_id) from fifa_match_points
where team = $team
order by match_date desc, opponent asc;
