-- The matches from a day onward, in the order in which they are rated.
select * from matches
where match_date >= $since
order by match_date, home_team, away_team, home_score, away_score;
