"""A match that must have a winner: 90 minutes, extra time, and penalties.

The constants are maximum-likelihood fits to men's matches before August 2018, from the feed's
scorers and shoot-outs. `python -m benchmarks.knockouts` reproduces them.
"""

import numpy as np

from pitchrank.ratings.chances.occasions import Chances, Floats
from pitchrank.ratings.chances.results import logistic
from pitchrank.ratings.chances.scorelines import outcomes

CAUTION = 1.38
"""Multiplies the odds that a single match is level after 90 minutes."""
EXTRA_TIME_SHARE = 0.36
"""Each side's rate in extra time, as a share of its rate in a match."""
EXTRA_TIME_DRAW_BOOST = 1.61
"""Multiplies the odds of each level score in extra time."""
SHOOTOUT_SLOPE = 0.26
"""The log odds of winning a shoot-out, for each unit of the log of the ratio of the rates."""


def shootout(home: Floats, away: Floats) -> Floats:
    """The home side's chance on penalties, from the two sides' rates."""
    return logistic(SHOOTOUT_SLOPE * np.log(home / away))


def chances(home: Floats, away: Floats, draw_boost: Floats, overdispersion: float = 0) -> Chances:
    """The chances of going through, and that the match needs extra time, and penalties."""
    normal = outcomes(home, away, CAUTION * draw_boost, overdispersion)
    boost = np.full(len(home), EXTRA_TIME_DRAW_BOOST)
    extra = outcomes(EXTRA_TIME_SHARE * home, EXTRA_TIME_SHARE * away, boost)
    late = extra["p_home"] + extra["p_draw"] * shootout(home, away)
    through = normal["p_home"] + normal["p_draw"] * late
    return {
        "p_home_through": through,
        "p_away_through": 1 - through,
        "p_extra_time": normal["p_draw"],
        "p_penalties": normal["p_draw"] * extra["p_draw"],
    }
