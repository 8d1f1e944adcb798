-- One row for each source and match that it gives a result for. An edit is a source too.
create table match_claims as
select * from warehouse.match_claims
order by match_date, home_team, away_team, source, home_score, away_score;
