-- The parts of each month's move that are not a team's own matches, by decade. Elo has none.
-- A rating is left out where the month's ranking has it, and no later month needs it.
select
    decade(changes.month) as part,
    changes.month,
    changes.team_id,
    if(ranked.rank is null or changes.quiet_months > 0, changes.rating, null) as rating,
    changes.confederation_matches,
    changes.opponents_matches,
    changes.remaining_matches,
    changes.scale_shift,
    changes.time,
    changes.squads
from packed_rating_changes as changes
left join restated_rankings as ranked using (system, month, team_id)
where changes.system = $system and not $is_daily
order by changes.team_id, changes.month;
