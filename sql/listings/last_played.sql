-- The day of a team's last match, up to a date.
select max(match_date) as match_date from team_matches
where team = $team and match_date <= $day;
