-- One row for each way of putting a cause of a move into words. Add up the cause's column of
-- `rating_changes` over any months, and take the row whose range has the sum.
create table move_reasons as
with causes (position, cause, part, matches_named, loss, even, gain, explanation) as (
    values
    (
        1, 'own_matches', 'own_matches', 0, null, null, null,
        'A match counts by how far its score was from the one expected, so a narrow win over a '
        || 'weak team can cost points.'
    ),
    (
        2, 'confederation_matches', 'other_matches', 3,
        'Its confederation did worse than expected against the rest',
        'Its confederation did about as expected against the rest',
        'Its confederation did better than expected against the rest',
        'Confederations seldom meet, so each meeting says something of all their teams.'
    ),
    (
        3, 'opponents_matches', 'other_matches', 2,
        'Its recent opponents did worse than expected',
        'Its recent opponents did about as expected',
        'Its recent opponents did better than expected',
        'Its results of the last two years are worth more when those opponents prove strong.'
    ),
    (
        4, 'remaining_matches', 'other_matches', 1,
        null, 'The rest of other teams'' matches', null, null
    ),
    (
        5, 'scale_shift', 'other_matches', 0, null, 'The scale shifted for all teams', null,
        'Ratings are measured from the average team. When that moves, all of them shift, which '
        || 'is no news about any one team.'
    ),
    (6, 'time', 'time', 0, null, 'Old form fading', null, null),
    (7, 'squads', 'squads', 0, null, 'Squad values', null, null)
),

ranges (direction, points_from, points_below) as (
    values (-1, -1e9, -1e0), (0, -1e0, 1e0), (1, 1e0, 1e9)
)

select
    causes.position,
    causes.cause,
    causes.part,
    ranges.points_from,
    ranges.points_below,
    coalesce(
        case ranges.direction when -1 then causes.loss when 1 then causes.gain end, causes.even
    ) as reason,
    causes.matches_named * abs(ranges.direction) as matches_named,
    causes.explanation
from causes
cross join ranges
order by causes.position, ranges.points_from;
