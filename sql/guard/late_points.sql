-- For each team, the size of the points from its matches that reached the feed after a run, but
-- were played by a day that the run had already covered.
with late as (
    select distinct
        matches.match_id,
        matches.home_team,
        matches.away_team
    from match_changes
    inner join matches using (match_date, home_team, away_team)
    where
        match_changes.kind = 'added'
        and not match_changes.is_edit
        and match_changes.run_id > $run_id
        and match_date <= $day
),

sides as (
    select
        unnest([late.home_team, late.away_team]) as team,
        unnest([rated.home_change, rated.away_change]) as points
    from late
    inner join match_ratings as rated on late.match_id = rated.match_id
    where rated.system = $system
)

select
    team,
    sum(abs(points)) as points
from sides
group by team;
