-- One system's forecast for two teams, with the last match that it saw.
select
    pairings.*,
    snapshots.last_match_date
from pairings
left join snapshots on pairings.system = snapshots.system and snapshots.is_latest
where
    pairings.system = $system
    and pairings.home_team = $home
    and pairings.away_team = $away
    and pairings.neutral = $neutral;
