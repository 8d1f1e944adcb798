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
    round(avg(log_loss), 9) as log_loss,
    round(avg(rps), 9) as rps,
    count(lead_over_fifa) as fifa_match_count,
    round(avg(lead_over_fifa), 9) as lead_over_fifa
from paired
group by grouping sets ((record, system, month), (record, system))
order by record, system, month;
