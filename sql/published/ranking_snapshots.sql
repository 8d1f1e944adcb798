-- One row for each snapshot and ranked team. A published snapshot's rows never change.
create view ranking_snapshots as
select
    snapshot_date,
    revision,
    kind,
    method,
    system,
    team_id,
    team,
    confederation,
    rank,
    rating,
    rating_low,
    rating_high,
    rank_low,
    rank_high,
    p_best,
    rating_sd,
    attack,
    defence,
    inconsistency,
    match_count,
    last_match_date,
    snapshot_id,
    dataset
from ranking_history
where not is_restated;
