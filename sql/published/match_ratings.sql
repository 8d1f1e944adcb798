-- One row for each sequential system and match: the ratings and the forecast on its eve, and what
-- it did to both sides. Restated.
create table match_ratings as
select
    rated.system,
    matches.match_id,
    matches.match_date,
    matches.home_team_id,
    matches.away_team_id,
    matches.home_team,
    matches.away_team,
    matches.home_score,
    matches.away_score,
    rated.* exclude (system, month, match_id),
    matches.dataset
from warehouse.match_ratings as rated
inner join matches on rated.match_id = matches.match_id
where rated.month >= $since
order by
    rated.system, matches.match_date, matches.home_team, matches.away_team, matches.home_score,
    matches.away_score;
