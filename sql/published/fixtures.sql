-- One row for each announced match that has no score yet.
create table fixtures as
select * exclude (home_confederation, away_confederation)
from warehouse.fixtures
order by match_date, home_team, away_team;
