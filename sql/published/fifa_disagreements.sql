-- One row for each comparable month, system and team that FIFA ranks differently.
create view fifa_disagreements as
select
    month,
    system,
    team_id,
    team,
    confederation,
    rank,
    rank_low,
    rank_high,
    fifa_rank,
    fifa_gap,
    fifa_outside_interval,
    last_match_date,
    fifa_release_date,
    case when fifa_gap > 0 then 'underrated' else 'overrated' end as verdict
from monthly_rankings
where comparable and fifa_gap != 0;
