-- A team's matches with their points, newest first.
select
    sides.* exclude (team_id),
    nullif(matches.shootout_winner, '') as shootout_winner
from fifa_match_points as sides
left join matches on sides.match_id = matches.match_id
where sides.team = $team
order by sides.match_date desc, sides.opponent asc;
