-- One row for each month, system and team whose rank changed.
create view movers as
select
    month,
    system,
    team_id,
    team,
    confederation,
    rank,
    rank_change,
    rating,
    rating_change,
    fifa_rank,
    fifa_rank_change,
    last_match_date,
    fifa_release_date
from monthly_rankings
where rank_change != 0;
