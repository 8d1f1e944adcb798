-- One row for each system and team whose rank changed, in each month that brought new matches.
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
where rank_change != 0 and has_new_matches;
