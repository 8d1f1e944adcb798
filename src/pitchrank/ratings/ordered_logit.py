"""Fitting the map from a gap in ratings to the chances of a win, a draw and a loss."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, log_expit

from pitchrank.ratings.system import Floats

# Where there is little or nothing to fit, a weak pull towards these keeps the answer finite:
# the slope for each typical gap, the home term and the half-width of the draw band.
PRIOR = np.array([1.0, 0.5, 0.6])
PRIOR_PRECISION = 1.0
LEAST = np.array([1e-6, -np.inf, 1e-2])
NEWTON_STEPS = 100
SETTLED = 1e-6


def fit(
    gap: ArrayLike, at_home: ArrayLike, outcome: ArrayLike, unit: float = 1
) -> dict[str, float]:
    """The maximum-likelihood `slope`, `home` and `draw_band`.

    `gap` is the home side's rating less the away side's, and `outcome` is the sign of its
    goal difference. `unit` is a typical gap. The log likelihood is concave, so Newton's method
    finds its top, if every step that overshoots is halved until it gains.
    """
    gaps, sign = np.asarray(gap, dtype=float), np.asarray(outcome)
    terms = np.column_stack([gaps / unit, np.asarray(at_home, float), np.where(sign == 0, 1, -1)])
    # A win or a loss is one logistic event. A draw is one of each, times 1 - exp(-2 * band).
    events = np.vstack([terms[sign >= 0], terms[sign <= 0] * [-1, -1, 1]])
    draws = int((sign == 0).sum())

    def height(theta: Floats) -> float:
        likelihood = log_expit(events @ theta).sum() + draws * np.log(-np.expm1(-2 * theta[2]))
        return float(likelihood - PRIOR_PRECISION * ((theta - PRIOR) ** 2).sum() / 2)

    theta, reached = PRIOR, height(PRIOR)
    for _ in range(NEWTON_STEPS):
        step = _newton_step(theta, events, draws)
        while (new := height(trial := np.maximum(theta + step, LEAST))) < reached:
            step /= 2
        theta, reached = trial, new
        if np.abs(step).max() < SETTLED:
            break
    slope, home, draw_band = map(float, theta)
    return {"slope": slope / unit, "home": home, "draw_band": draw_band}


def _newton_step(theta: Floats, events: Floats, draws: int) -> Floats:
    """A parameter that presses against its least value stays there."""
    misses, odds = expit(-events @ theta), 1 / np.expm1(2 * theta[2])
    gradient = misses @ events - PRIOR_PRECISION * (theta - PRIOR)
    gradient[2] += 2 * draws * odds
    information = (events.T * (misses * (1 - misses))) @ events + PRIOR_PRECISION * np.eye(3)
    information[2, 2] += 4 * draws * odds * (1 + odds)
    free, step = (theta > LEAST) | (gradient > 0), np.zeros(3)
    step[free] = np.linalg.solve(information[free][:, free], gradient[free])
    return step
