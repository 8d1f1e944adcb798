-- What the report's other queries share: the number that stands for each team, and the data file
-- that holds each team's pairings and each month's ranking. No file is named after a team.
create temporary table report_teams as
with named as (
    select distinct
        team_id,
        team
    from ranking_history
    union
    select
        team_id,
        team
    from teams
)

select
    *,
    row_number() over (order by team, team_id) - 1 as number,
    'pairings-' || (number // 4) as pairings_file
from named;

create temporary table report_months as
select
    snapshots.*,
    concat_ws('-', 'rankings', snapshots.system, year(snapshots.month)) as rankings_file
from snapshots
inner join systems on snapshots.system = systems.system
where snapshots.is_monthly;

-- Ratings in the hundreds or more are shown as whole points.
create temporary macro shortened(rating) as
if(abs(rating) > 20, round(rating), round(rating, 5));

create temporary macro per_mille(probability) as
cast(1000 * probability as integer);
