"""The constants of FIFA's women's ranking, for `elo_wwr` and for projecting its releases."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pitchrank.registry import TournamentClass

SCALE = 400
HOME_BONUS = 100
FRIENDLY_K = 15
TOP_TEN_FRIENDLY_K = 30
K_BY_CLASS: "dict[TournamentClass, float]" = {
    "world_cup": 60,
    "olympics": 60,
    "continental_final": 45,
    "world_qualifier": 45,
    "continental_qualifier": 30,
    "nations_league": 30,
}
# The percentage that the side which did not win gets: a row for its goals, a column for the margin.
PERCENT = (
    (47.0, 15, 8.0, 4.0, 3.0, 2.0, 1.0),
    (50.0, 16, 8.9, 4.8, 3.7, 2.6, 1.5),
    (51.0, 17, 9.8, 5.6, 4.4, 3.2, 2.0),
    (52.0, 18, 10.7, 6.4, 5.1, 3.8, 2.5),
    (52.5, 19, 11.6, 7.2, 5.8, 4.4, 3.0),
    (53.0, 20, 12.5, 8.0, 6.5, 5.0, 3.5),
)
