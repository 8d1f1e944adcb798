-- One row for each announced match that has no score yet.
create table fixtures as
select
    announced.* exclude (home_confederation, away_confederation),
    home.team_id as home_team_id,
    away.team_id as away_team_id,
    $dataset as dataset
from warehouse.fixtures as announced
left join teams as home on announced.home_team = home.team
left join teams as away on announced.away_team = away.team
order by announced.match_date, announced.home_team, announced.away_team;
