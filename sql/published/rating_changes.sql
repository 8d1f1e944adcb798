-- One row for each month, sequential system and team that has played by then: its change in rating,
-- and the four parts that add up to it. Restated.
create table rating_changes as
select
    changes.month,
    changes.system,
    teams.team_id,
    changes.* exclude (month, system)
from warehouse.rating_changes as changes
inner join teams on changes.team = teams.team
where changes.month >= $since;
