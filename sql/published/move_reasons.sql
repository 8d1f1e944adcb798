-- One row for each way of putting a cause of a move into words. Add up the cause's column of
-- `rating_changes` over any months, and take the row whose range has the sum.
create table move_reasons as
with causes (position, cause, part, matches_named, is_judged, subject, explanation) as (
    values
    (
        1, 'own_matches', 'own_matches', 0, false, null,
        'A match counts by how far its score was from the one expected, so a narrow win over a '
        || 'weak team can cost points.'
    ),
    (
        2, 'confederation_matches', 'other_matches', 3, true,
        'Its confederation''s results against the rest',
        'Confederations seldom meet, so each meeting says something of all their teams.'
    ),
    (
        3, 'opponents_matches', 'other_matches', 2, true, 'Its recent opponents'' results',
        'Its results of the last two years are worth more when those opponents prove strong.'
    ),
    (4, 'remaining_matches', 'other_matches', 1, false, 'Results with no direct link to it', null),
    (
        5, 'scale_shift', 'other_matches', 0, false, 'The scale shifted for all teams',
        'Ratings are measured from the average team. When that moves, all of them shift, which '
        || 'is no news about any one team.'
    ),
    (6, 'time', 'time', 0, false, 'Old form fading', null),
    (7, 'squads', 'squads', 0, false, 'Squad values', null)
),

-- A verdict is on the team, and not on the others: it weighs those nearest to it most.
ranges (points_from, points_below, verdict, names_matches) as (
    values
    (-1e9, -1e0, ' made it look weaker', true),
    (-1e0, 1e0, ' changed little', false),
    (1e0, 1e9, ' made it look stronger', true)
)

select
    causes.position,
    causes.cause,
    causes.part,
    ranges.points_from,
    ranges.points_below,
    causes.subject || if(causes.is_judged, ranges.verdict, '') as reason,
    if(ranges.names_matches, causes.matches_named, 0) as matches_named,
    causes.explanation
from causes
cross join ranges
order by causes.position, ranges.points_from;
