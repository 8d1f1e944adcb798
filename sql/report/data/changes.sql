-- The parts of each month's move that are not a team's own matches, by decade. Elo has none.
select
    decade(month) as part,
    month,
    team_id,
    rating,
    confederation_matches,
    opponents_matches,
    remaining_matches,
    scale_shift,
    time,
    squads
from packed_rating_changes
where system = $system and not $is_daily
order by team_id, month;
