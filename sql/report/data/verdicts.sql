-- Each system against FIFA on the matches that both forecast: the mean lead in log loss, and the
-- half-width of its 95% interval with months as clusters, as in a backtest.
with monthly as (
    select
        record,
        system,
        date_trunc('month', match_date) as month,
        count(*) as match_count,
        count(*) filter (where lead_over_fifa > 0) as ahead_count,
        sum(log_loss) as loss,
        sum(lead_over_fifa) as gain
    from scored_forecasts
    where lead_over_fifa is not null
    group by all
),

centred as (
    select
        *,
        gain - match_count * sum(gain) over whole / sum(match_count) over whole as residual
    from monthly
    window whole as (partition by record, system)
)

select
    record,
    system,
    count(*) as month_count,
    cast(sum(match_count) as integer) as match_count,
    sum(ahead_count) / sum(match_count) as ahead_share,
    sum(loss) / sum(match_count) as log_loss,
    sum(gain) / sum(match_count) as lead_over_fifa,
    1.96 * sqrt(sum(residual * residual)) / sum(match_count) as margin
from centred
group by record, system
order by record, system;
