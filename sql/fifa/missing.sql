-- The teams whose matches are missing from each release since the feed was last found whole, or
-- else from the newest.
with whole as (
    select max(release_date) as release_date from fifa_release_checks
    where not lacks_matches
)

select
    missing.release_date,
    list(missing.team order by abs(missing.points_change) desc, missing.team asc) as teams
from fifa_missing_matches as missing
cross join whole
where
    missing.release_date > coalesce(whole.release_date, date '0001-01-01')
    or missing.release_date = (select max(checks.release_date) from fifa_release_checks as checks)
group by missing.release_date
order by missing.release_date;
