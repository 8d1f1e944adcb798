-- One row for each system and team that FIFA has put on the same side of us in each of the last 12
-- or more comparable months, with whose forecasts of its matches have been better since.
create view fifa_lasting_gaps as
with compared as (
    select
        system,
        team_id,
        team,
        month,
        fifa_gap
    from monthly_rankings
    where comparable and fifa_gap is not null
),

latest as (
    select
        system,
        team_id,
        max(month) as last_month,
        arg_max(fifa_gap, month) as fifa_gap,
        max(month) filter (where fifa_gap <= 0) as last_not_underrated,
        max(month) filter (where fifa_gap >= 0) as last_not_overrated
    from compared
    group by system, team_id
    qualify last_month = max(last_month) over (partition by system)
),

lasting as (
    select
        compared.system,
        compared.team_id,
        compared.team,
        case when latest.fifa_gap > 0 then 'underrated' else 'overrated' end as verdict,
        min(compared.month) as first_month,
        latest.last_month,
        count(*) as month_count,
        latest.fifa_gap,
        avg(compared.fifa_gap) as mean_fifa_gap
    from compared
    inner join latest on compared.system = latest.system and compared.team_id = latest.team_id
    where
        compared.month > coalesce(
            case
                when latest.fifa_gap > 0 then latest.last_not_underrated
                else latest.last_not_overrated
            end,
            date '0001-01-01'
        )
    group by all
    having count(*) >= 12
),

judged as (
    select
        system,
        match_date,
        lead_over_fifa,
        unnest([home_team, away_team]) as team
    from scored_forecasts
    where record = 'backtest'
)

select
    lasting.*,
    count(judged.lead_over_fifa) as fifa_match_count,
    round(avg(judged.lead_over_fifa), 9) as lead_over_fifa
from lasting
left join judged
    on
        lasting.system = judged.system
        and lasting.team = judged.team
        and lasting.first_month <= judged.match_date
group by all;
