"""From a gap in ratings to the chances of a win, a draw and a loss."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from pitchrank.ratings.system import Floats

# Where there is little or nothing to fit, a weak pull towards these keeps the answer finite:
# the slope for each typical gap, the home term and the half-width of the draw band.
PRIOR = np.array([1.0, 0.5, 0.6])
PRIOR_PRECISION = 1.0
NEWTON_STEPS = 50


def fit(
    gap: ArrayLike, at_home: ArrayLike, outcome: ArrayLike, unit: float = 1
) -> dict[str, float]:
    """The maximum-likelihood `slope`, `home` and `draw_band`.

    `gap` is the home side's rating less the away side's, and `outcome` is the sign of its
    goal difference. `unit` is a typical gap. The log likelihood is concave, so Newton's method
    needs a few steps.
    """
    gaps, sign = np.asarray(gap, dtype=float), np.asarray(outcome)
    lead = np.column_stack([gaps / unit, np.asarray(at_home, dtype=float)])
    # Each outcome lies between two cuts, of which a win or a loss has one at infinity.
    upper = np.column_stack([-lead, np.where(sign == 0, 1.0, -1.0)])
    lower = np.column_stack([-lead, np.where(sign == 0, -1.0, 1.0)])
    theta = PRIOR.copy()
    for _ in range(NEWTON_STEPS):
        high = np.where(sign > 0, 1.0, expit(upper @ theta))
        low = np.where(sign < 0, 0.0, expit(lower @ theta))
        chance = np.maximum(high - low, 1e-12)
        rise_high, rise_low = high * (1 - high) / chance, low * (1 - low) / chance
        score = upper * rise_high[:, None] - lower * rise_low[:, None]
        information = (
            score.T @ score
            - (upper.T * rise_high * (1 - 2 * high)) @ upper
            + (lower.T * rise_low * (1 - 2 * low)) @ lower
            + PRIOR_PRECISION * np.eye(3)
        )
        step = np.linalg.solve(information, score.sum(axis=0) - PRIOR_PRECISION * (theta - PRIOR))
        step /= max(1.0, float(np.abs(step).max()))
        theta = np.maximum(theta + step, [1e-3, -np.inf, theta[2] / 2])
        if np.abs(step).max() < 1e-9:
            break
    slope, home, draw_band = map(float, theta)
    return {"slope": slope / unit, "home": home, "draw_band": max(draw_band, 1e-2)}


def probabilities(parameters: Mapping[str, float], gap: ArrayLike, at_home: ArrayLike) -> Floats:
    """One row for each match: home win, draw, away win."""
    lead = parameters["slope"] * np.asarray(gap, dtype=float)
    lead += parameters["home"] * np.asarray(at_home, dtype=float)
    band = parameters["draw_band"]
    home, away = expit(lead - band), expit(-lead - band)
    return np.column_stack([home, home * away * np.expm1(2 * band), away])
