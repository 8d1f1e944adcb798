-- The month-ends in a period that a backfill may fill: those of months with a match behind them
-- and no published snapshot. Each comes with the backfill that it has, if any.
with month_ends as (
    select last_day(cast(month_start as date)) as month_end
    from generate_series(
        date_trunc('month', cast($since as date)), cast($until as date), interval 1 month
    ) as months (month_start)
),

taken as (
    select * from snapshots
    where system = $system
)

select
    month_ends.month_end,
    taken.method,
    taken.inputs_key
from month_ends
left join taken on month_ends.month_end = taken.snapshot_date
where
    month_ends.month_end between (select min(matches.match_date) from matches) and $until
    and month_ends.month_end not in (
        select last_day(published.snapshot_date) from taken as published
        where published.kind = 'published'
    )
order by month_ends.month_end;
