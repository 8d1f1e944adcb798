"""From two sides' Poisson rates to the chances of each outcome and of the likeliest scores.

Goals are independent Poisson counts, with every drawn score made `draw_boost` times as likely.
"""

import numpy as np
from numpy.typing import NDArray

from pitchrank.ratings.chances.occasions import Chances, Floats

LEAST_CHANCE = 1e-6
"""No outcome is less likely than this, whatever the rates say."""
GOALS = np.arange(64)
"""At the highest rate, a side scores more than this with a chance below 1e-14."""
LOG_FACTORIALS = np.log(np.maximum(GOALS, 1)).cumsum()
NEAR_MODE = np.arange(5)
ROWS_AT_ONCE = 512


def outcomes(home: Floats, away: Floats, draw_boost: Floats) -> dict[str, Floats]:
    """Each outcome's chance, and each side's expected goals."""
    return _outcomes(home, away, draw_boost)[0]


def scorelines(home: Floats, away: Floats, draw_boost: Floats) -> Chances:
    """The `outcomes`, and the three likeliest scores with their chances."""
    chances, total = _outcomes(home, away, draw_boost)
    columns: Chances = dict(chances)
    home_goals, away_goals, weights = _candidates(home, away, draw_boost)
    counts = range(max(home_goals.max(initial=0), away_goals.max(initial=0)) + 1)
    labels = np.array(
        [[f"{scored}-{conceded}" for conceded in counts] for scored in counts], object
    )
    for place in (1, 2, 3):
        best = np.arange(len(home)), weights.argmax(axis=1)
        columns[f"score_{place}"] = labels[home_goals[best], away_goals[best]]
        columns[f"p_score_{place}"] = weights[best] / total
        weights[best] = -1
    return columns


def grid(home: float, away: float, draw_boost: float) -> Floats:
    """The chance of every score of one match, by the home side's goals and then the away's."""
    weights = np.outer(*_poisson(np.array([home, away])))
    weights[GOALS, GOALS] *= draw_boost
    return np.asarray(weights / weights.sum())


def sample(
    home: Floats, away: Floats, draw_boost: float, rng: "np.random.Generator"
) -> NDArray[np.int16]:
    """A random score for each match, as a row for each side. Rejection gives draws their boost."""
    goals = _counts(np.array([home, away], np.float32).ravel(), rng).reshape(2, -1)
    if draw_boost != 1:
        at_risk = (goals[0] == goals[1]) == (draw_boost < 1)
        unlucky = rng.random(len(home), np.float32) > min(draw_boost, 1 / draw_boost)
        if len(again := np.flatnonzero(at_risk & unlucky)):
            goals[:, again] = sample(home[again], away[again], draw_boost, rng)
    return goals


def _counts(rates: NDArray[np.float32], rng: "np.random.Generator") -> NDArray[np.int16]:
    """Poisson counts by inversion, which at football's rates is quicker than NumPy's own."""
    if len(rates) < 1000:
        return rng.poisson(rates).astype(np.int16)
    chance, left = np.exp(-rates), rng.random(len(rates), np.float32)
    goals, rows = np.zeros(len(rates), np.int16), np.arange(0)
    counted = goals
    for count in range(1, len(GOALS)):
        left -= chance
        more = left > 0
        counted += more
        if count == 5:  # few go further, so the rest is worked out for them alone
            rows = np.flatnonzero(more)
            rates, chance, left, counted = rates[rows], chance[rows], left[rows], goals[rows]
        chance *= rates
        chance /= count
        if count >= 5 and not (more.any() and chance.max(initial=0) > 1e-8):
            break
    goals[rows] = counted
    return goals


def _outcomes(home: Floats, away: Floats, draw_boost: Floats) -> tuple[dict[str, Floats], Floats]:
    """Also gives the sum of all scores' chances after the boost."""
    sums = np.empty((4, len(home)))
    for start in range(0, len(home), ROWS_AT_ONCE):
        rows = slice(start, start + ROWS_AT_ONCE)
        scored, conceded = _poisson(home[rows]), _poisson(away[rows])
        level = scored * conceded
        sums[0, rows] = (scored[:, 1:] * conceded.cumsum(axis=1)[:, :-1]).sum(axis=1)
        sums[1, rows] = level.sum(axis=1)
        sums[2, rows] = (conceded[:, 1:] * scored.cumsum(axis=1)[:, :-1]).sum(axis=1)
        sums[3, rows] = (level * GOALS).sum(axis=1)
    win, draw, loss, goals_in_draws = sums
    total = 1 + (draw_boost - 1) * draw
    chances = np.maximum(np.array([win, draw_boost * draw, loss]) / total, LEAST_CHANCE)
    chances /= chances.sum(axis=0)
    return {
        "p_home": chances[0],
        "p_draw": chances[1],
        "p_away": chances[2],
        "expected_home_goals": (home + (draw_boost - 1) * goals_in_draws) / total,
        "expected_away_goals": (away + (draw_boost - 1) * goals_in_draws) / total,
    }, total


def _poisson(rates: Floats) -> Floats:
    """For each rate, the chance of each count of `GOALS`."""
    steps = rates[:, None] * (1 / np.maximum(GOALS, 1))
    steps[:, 0] = np.exp(-rates)
    return np.asarray(steps.cumprod(axis=1))


def _candidates(
    home: Floats, away: Floats, draw_boost: Floats
) -> tuple[NDArray[np.int16], NDArray[np.int16], Floats]:
    """The scores that can be among the three likeliest, and their unnormalised chances."""
    # P(n-n) is proportional to poisson(n | middle)^2.
    middle = np.sqrt(home * away)
    draw_scale = draw_boost * np.exp(2 * middle - home - away)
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


def _near_mode(rate: Floats) -> tuple[NDArray[np.int16], Floats]:
    """Five goal counts that include the four likeliest, and their chances."""
    goals = (np.maximum(rate - 1.5, 0)[:, None] + NEAR_MODE).astype(np.int16)
    return goals, np.exp(goals * np.log(rate)[:, None] - rate[:, None] - LOG_FACTORIALS[goals])
