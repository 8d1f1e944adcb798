-- One data file for each system and year: its months' rankings, column by column. A column with
-- no value, such as Elo's intervals, is null.
with ranked as (
    select
        report_months.rankings_file,
        month(monthly.month) as month_number,
        report_teams.number,
        monthly.confederation,
        monthly.rank,
        monthly.rank_low,
        monthly.rank_high,
        monthly.rank_change,
        shortened(monthly.rating) as rating,
        shortened(monthly.rating_low) as rating_low,
        shortened(monthly.rating_high) as rating_high,
        round(monthly.p_best, 5) as p_best,
        monthly.fifa_rank,
        monthly.fifa_gap,
        monthly.fifa_outside_interval
    from monthly_rankings as monthly
    inner join report_months
        on monthly.system = report_months.system and monthly.month = report_months.month
    inner join report_teams on monthly.team_id = report_teams.team_id
),

files as (
    select
        rankings_file as name,
        if(
            count(columns(* exclude (rankings_file))) > 0,
            list(columns(* exclude (rankings_file))),
            null
        )
    from ranked
    group by rankings_file
)

select
    name,
    to_json(struct_pack(*columns(* exclude (name)))) as content
from files;
