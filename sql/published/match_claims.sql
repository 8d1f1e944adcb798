-- One row for each source and match that it gives a result for. An edit is a source too.
create table match_claims as
select
    claims.*,
    home.team_id as home_team_id,
    away.team_id as away_team_id
from warehouse.match_claims as claims
left join teams as home on claims.home_team = home.team
left join teams as away on claims.away_team = away.team
order by
    claims.match_date, claims.home_team, claims.away_team, claims.source, claims.home_score,
    claims.away_score;
