-- The matches as the feed last gave them.
select * from feed_matches
order by match_date, home_team, away_team, home_score, away_score;
