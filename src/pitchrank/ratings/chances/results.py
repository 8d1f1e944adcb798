"""The forecasts of the systems that know of results, and not of goals."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pitchrank.ratings.chances.occasions import OUTCOMES, Chances, Floats, Side, filled


def logistic(values: Floats) -> Floats:
    return np.asarray(np.exp(-np.logaddexp(0, -values)))


def ordered_logit(parameters: Mapping[str, float], gap: ArrayLike, at_home: ArrayLike) -> Floats:
    """One row for each match: home win, draw, away win."""
    lead = parameters["slope"] * np.asarray(gap, dtype=float)
    lead += parameters["home"] * np.asarray(at_home, dtype=float)
    band = parameters["draw_band"]
    home, away = logistic(lead - band), logistic(-lead - band)
    return np.column_stack([home, home * away * np.expm1(2 * band), away])


def elo(
    parameters: Mapping[str, float],
    home: Side,
    away: Side,
    hosted: NDArray[np.bool_],
    start: float,
    newcomer_deficit: float | None,
) -> Chances:
    """A newcomer has the rating `start`, or is a `newcomer_deficit` below its opponent."""
    first, second = home["rating"], away["rating"]
    if newcomer_deficit is None:
        gap = np.nan_to_num(first, nan=start) - np.nan_to_num(second, nan=start)
    else:
        lead = newcomer_deficit * (1.0 * np.isnan(second) - np.isnan(first))
        gap = np.where(np.isnan(first - second), lead, first - second)
    return dict(zip(OUTCOMES, ordered_logit(parameters, gap, hosted).T, strict=True))


def performance(
    parameters: Mapping[str, float], home: Side, away: Side, hosted: NDArray[np.bool_]
) -> Chances:
    """A team with no match in the window is average, and as uncertain as all teams vary."""
    spread = math.hypot(parameters["typical_inconsistency"], parameters["rating_spread"])
    home, away = (filled(side, {"rating": 0, "inconsistency": spread}) for side in (home, away))
    lead = home["rating"] - away["rating"] + hosted * parameters["home_advantage"]
    noise = np.hypot(home["inconsistency"], away["inconsistency"])
    win, loss = _normal_below((lead - 1) / noise), _normal_below((-lead - 1) / noise)
    draw = _normal_below((1 - abs(lead)) / noise) - np.minimum(win, loss)
    return dict(zip(OUTCOMES, [win, draw, loss], strict=True))


def _normal_below(values: Floats) -> Floats:
    return np.array([math.erfc(each) / 2 for each in (-values / math.sqrt(2)).tolist()])
