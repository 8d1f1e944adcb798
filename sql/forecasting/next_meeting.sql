-- When two teams' next announced match is, in words.
select if(month_only, strftime(match_date, '%B %Y'), cast(match_date as text)) as due from fixtures
where home_team in ($home, $away) and away_team in ($home, $away)
order by match_date
limit 1;
