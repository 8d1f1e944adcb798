-- One row for each team that a release moved by over half a point, with the first match that can
-- account for it. It starts with the first release that FIFA's formula is seen to reproduce, so a
-- table of points from another formula has no rows.
create table fifa_moves as
with reproduced as (
    select release_date from fifa_projections
    where matches_played > 0 and official_points is not null
    group by release_date
    having count(*) >= 10 and median(abs(points - official_points)) < 1
)

select
    projected.release_date,
    projected.team_id,
    projected.team,
    projected.official_points - projected.previous_points as points_change,
    min(played.match_date) as first_match_date
from fifa_projections as projected
-- FIFA may have counted a late match that the projection leaves for the next release.
left join fifa_match_points as played
    on
        projected.team = played.team
        and projected.release_date >= played.match_date
        and projected.release_date <= coalesce(played.release_date, date '9999-12-31')
where
    abs(projected.official_points - projected.previous_points) > 0.5
    and projected.release_date >= (select min(reproduced.release_date) from reproduced)
group by all
order by all;
