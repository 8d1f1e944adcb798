-- One row for each team in each of FIFA's releases.
create table fifa_rankings as
select
    releases.release_date,
    teams.team_id,
    releases.team,
    releases.fifa_code,
    releases.rank,
    releases.points,
    $dataset as dataset
from warehouse.fifa_rankings as releases
left join teams on releases.team = teams.team
order by releases.release_date, releases.rank, releases.team;
