"""From two sides' Poisson rates to the chances of each outcome and of the likeliest scores."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import chndtr, gammaln, i0e, i1e

Vector = NDArray[np.float64]

LEAST_CHANCE = 1e-6
"""No outcome is less likely than this, whatever the rates say."""
NEAR_MODE = np.arange(5)


def outcomes(home: Vector, away: Vector, draw_boost: Vector) -> dict[str, Vector]:
    """Each outcome's chance, and each side's expected goals.

    Goals are independent Poisson counts, with every drawn score made `draw_boost` times as likely.
    """
    # P(n-n) is damping * poisson(n | middle)^2. The sums over n are Bessel functions, and the
    # chance that one Poisson count exceeds another is a non-central chi-squared's.
    middle, damping, draw, total = _draws(home, away, draw_boost)
    goals_in_draws = damping * middle * i1e(2 * middle)
    weights = [chndtr(2 * home, 2, 2 * away), draw_boost * draw, chndtr(2 * away, 2, 2 * home)]
    chances = np.maximum(weights / total, LEAST_CHANCE)
    chances /= chances.sum(axis=0)
    return {
        "p_home": chances[0],
        "p_draw": chances[1],
        "p_away": chances[2],
        "expected_home_goals": (home + (draw_boost - 1) * goals_in_draws) / total,
        "expected_away_goals": (away + (draw_boost - 1) * goals_in_draws) / total,
    }


def scorelines(home: Vector, away: Vector, draw_boost: Vector) -> pd.DataFrame:
    """The `outcomes`, and the three likeliest scores with their chances."""
    columns = outcomes(home, away, draw_boost)
    middle, damping, _, total = _draws(home, away, draw_boost)
    home_goals, away_goals, weights = _candidates(home, away, middle, draw_boost * damping)
    counts = range(max(home_goals.max(initial=0), away_goals.max(initial=0)) + 1)
    labels = np.array(
        [[f"{scored}-{conceded}" for conceded in counts] for scored in counts], object
    )
    for place in (1, 2, 3):
        best = np.arange(len(home)), weights.argmax(axis=1)
        columns[f"score_{place}"] = labels[home_goals[best], away_goals[best]]
        columns[f"p_score_{place}"] = weights[best] / total
        weights[best] = -1
    return pd.DataFrame(columns)


def _draws(home: Vector, away: Vector, draw_boost: Vector) -> tuple[Vector, Vector, Vector, Vector]:
    """Give middle, damping, a draw's chance before its boost, and all chances' sum after it."""
    middle = np.sqrt(home * away)
    damping = np.exp(2 * middle - home - away)
    draw = damping * i0e(2 * middle)
    return middle, damping, draw, 1 + (draw_boost - 1) * draw


def _candidates(
    home: Vector, away: Vector, middle: Vector, draw_scale: Vector
) -> tuple[NDArray[np.int16], NDArray[np.int16], Vector]:
    """The scores that can be among the three likeliest, and their unnormalised chances."""
    (scored, p_scored), (conceded, p_conceded), (each, p_each) = map(
        _near_mode, (home, away, middle)
    )
    i, j = np.repeat(NEAR_MODE, len(NEAR_MODE)), np.tile(NEAR_MODE, len(NEAR_MODE))
    decided = p_scored[:, i] * p_conceded[:, j] * (scored[:, i] != conceded[:, j])
    return (
        np.hstack([scored[:, i], each]),
        np.hstack([conceded[:, j], each]),
        np.hstack([decided, draw_scale[:, None] * p_each**2]),
    )


def _near_mode(rate: Vector) -> tuple[NDArray[np.int16], Vector]:
    """Five goal counts that include the four likeliest, and their chances."""
    goals = (np.maximum(rate - 1.5, 0)[:, None] + NEAR_MODE).astype(np.int16)
    log_factorial = gammaln(goals + 1.0)
    return goals, np.exp(goals * np.log(rate)[:, None] - rate[:, None] - log_factorial)
