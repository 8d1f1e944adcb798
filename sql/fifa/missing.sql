-- The teams whose matches are missing from the newest release, and from any since our last match.
select
    release_date,
    list(team order by abs(points_change) desc, team asc) as teams
from fifa_missing_matches
where
    release_date > (
        select max(matches.match_date) from matches
        where matches.source != 'edit'
    )
    or release_date = (select max(checks.release_date) from fifa_release_checks as checks)
group by release_date
order by release_date;
