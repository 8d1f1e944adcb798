-- One data file for each system and year: its months' rankings, column by column. A column with
-- no value, such as Elo's intervals, is null.
with ranked as (
    select
        report_months.rankings_file,
        ranking_history.snapshot_id,
        report_teams.number,
        ranking_history.confederation,
        ranking_history.rank,
        ranking_history.rank_low,
        ranking_history.rank_high,
        ranking_history.rank_change,
        shortened(ranking_history.rating) as rating,
        shortened(ranking_history.rating_low) as rating_low,
        shortened(ranking_history.rating_high) as rating_high,
        round(ranking_history.p_best, 5) as p_best,
        ranking_history.fifa_rank,
        ranking_history.fifa_gap,
        ranking_history.fifa_outside_interval
    from ranking_history
    inner join report_months on ranking_history.snapshot_id = report_months.snapshot_id
    inner join report_teams on ranking_history.team_id = report_teams.team_id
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
