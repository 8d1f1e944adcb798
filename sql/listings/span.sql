-- Where a system's restated tables and its snapshots begin and end.
with restated as (
    select * from restated_months
    where system = $system
),

published as (
    select * from snapshots
    where system = $system and kind = 'published' and not is_retracted
)

select
    (select max(months.snapshot_date) from restated_months as months) as rated_until,
    max(month) as last_month,
    max(last_match_date) as last_match_date,
    coalesce(bool_or(month = date_trunc('month', cast($day as date))), false) as has_month,
    (select min(matches.match_date) from matches) as first_match_date,
    (select min(published.snapshot_date) from published) as first_published,
    (select max(published.snapshot_date) from published) as last_published
from restated;
