-- One row for each system and ranked team.
select
    latest.system,
    latest.team_id,
    latest.rating,
    latest.p_best,
    latest.rating_high - latest.rating_low as rating_interval_width,
    latest.rank_high - latest.rank_low as rank_interval_width,
    latest.snapshot_date - latest.last_match_date as days_since_last_match,
    (latest.method = 'nuts') = (latest.rank_low is not null) as has_intervals_if_sampled,
    exists(
        select 1 from warehouse.team_spells as spells
        where
            spells.team_id = latest.team_id
            and spells.is_member
            and latest.snapshot_date >= spells.start_date
    ) as has_joined_fifa
from latest_rankings as latest;
