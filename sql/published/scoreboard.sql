-- One row for each record, system and period: each month, and all months together.
create table scoreboard as
with paired as (
    select
        *,
        cast(date_trunc('month', match_date) as date) as month
    from scored_forecasts
)

select
    record,
    system,
    month,
    coalesce(strftime(month, '%Y-%m'), 'all') as period,
    count(*) as match_count,
    avg(log_loss) as log_loss,
    avg(rps) as rps,
    count(lead_over_fifa) as fifa_match_count,
    avg(lead_over_fifa) as lead_over_fifa
from paired
group by grouping sets ((record, system, month), (record, system))
order by record, system, month;
