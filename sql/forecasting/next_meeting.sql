-- The day of two teams' next announced match.
select match_date from fixtures
where home_team in ($home, $away) and away_team in ($home, $away)
order by match_date
limit 1;
