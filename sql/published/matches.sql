-- One row for each played match.
create table matches as
select
    played.* replace (
        nullif(played.home_confederation, '') as home_confederation,
        nullif(played.away_confederation, '') as away_confederation
    ),
    home.team_id as home_team_id,
    away.team_id as away_team_id,
    $dataset as dataset
from warehouse.matches as played
inner join teams as home on played.home_team = home.team
inner join teams as away on played.away_team = away.team
order by
    played.match_date, played.home_team, played.away_team, played.home_score, played.away_score;
