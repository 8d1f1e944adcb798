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
with all_tables as (
    select * from snapshots
    union all by name
    select
        *,
        'backfill' as kind,
        false as is_latest
    from restated_months
)

select
    all_tables.*,
    concat_ws('-', 'rankings', all_tables.system, year(all_tables.month)) as rankings_file
from all_tables
inner join systems on all_tables.system = systems.system
where all_tables.is_monthly;

-- Ratings in the hundreds or more are shown as whole points.
create temporary macro shortened(rating) as
if(abs(rating) > 20, round(rating), round(rating, 5));

create temporary macro per_mille(probability) as
cast(1000 * probability as integer);
