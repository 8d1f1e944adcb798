-- The matches, in the order in which they are rated.
select * from matches
order by match_date, home_team, away_team, home_score, away_score;
