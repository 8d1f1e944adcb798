"""From two sides' rates to the chances of each outcome and of the likeliest scores.

Goals are independent counts, with every drawn score made `draw_boost` times as likely. Each is
negative binomial, with the variance `rate + overdispersion * rate^2`, and so Poisson at 0.
"""

import numpy as np
from numpy.typing import NDArray

from pitchrank.ratings.chances.occasions import Chances, Floats

LEAST_CHANCE = 1e-6
"""No outcome is less likely than this, whatever the rates say."""
GOALS = np.arange(64)
"""At the highest rate, a side scores more than this with a chance below 1e-14, if it is Poisson."""
NEAR_MODE = np.arange(5)
ROWS_AT_ONCE = 1024


def outcomes(
    home: Floats, away: Floats, draw_boost: Floats, overdispersion: float = 0
) -> dict[str, Floats]:
    """Each outcome's chance, and each side's expected goals."""
    return _outcomes(home, away, draw_boost, overdispersion)[0]


def scorelines(
    home: Floats, away: Floats, draw_boost: Floats, overdispersion: float = 0
) -> Chances:
    """The `outcomes`, and the three likeliest scores with their chances."""
    chances, total = _outcomes(home, away, draw_boost, overdispersion)
    columns: Chances = dict(chances)
    scores, weights = np.empty((3, 2, len(home)), np.int16), np.empty((3, len(home)))
    for rows in _blocks(len(home)):
        scored, conceded, each = _candidates(
            home[rows], away[rows], draw_boost[rows], overdispersion
        )
        for place in range(3):
            best = np.arange(len(each)), each.argmax(axis=1)
            scores[place, :, rows], weights[place, rows] = (
                (scored[best], conceded[best]),
                each[best],
            )
            each[best] = -1
    counts = range(scores.max(initial=0) + 1)
    labels = np.array([[f"{first}-{second}" for second in counts] for first in counts], object)
    for place, (score, weight) in enumerate(zip(scores, weights, strict=True), 1):
        columns[f"score_{place}"], columns[f"p_score_{place}"] = labels[*score], weight / total
    return columns


def grid(home: float, away: float, draw_boost: float, overdispersion: float = 0) -> Floats:
    """The chance of every score of one match, by the home side's goals and then the away's."""
    weights = np.outer(*_distribution(np.array([home, away]), overdispersion))
    weights[GOALS, GOALS] *= draw_boost
    return np.asarray(weights / weights.sum())


def sample(
    home: Floats,
    away: Floats,
    draw_boost: float,
    rng: "np.random.Generator",
    overdispersion: float = 0,
) -> NDArray[np.int16]:
    """A random score for each match, as a row for each side. Rejection gives draws their boost."""
    rates = np.array([home, away], np.float32).ravel()
    if overdispersion:
        rates *= overdispersion * rng.standard_gamma(1 / overdispersion, len(rates), np.float32)
    goals = _counts(rates, rng).reshape(2, -1)
    if draw_boost != 1:
        at_risk = (goals[0] == goals[1]) == (draw_boost < 1)
        unlucky = rng.random(len(home), np.float32) > min(draw_boost, 1 / draw_boost)
        if len(again := np.flatnonzero(at_risk & unlucky)):
            goals[:, again] = sample(home[again], away[again], draw_boost, rng, overdispersion)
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


def _blocks(count: int) -> list[slice]:
    """So few rows that the work on them stays in the processor's cache."""
    return [slice(start, start + ROWS_AT_ONCE) for start in range(0, count, ROWS_AT_ONCE)]


def _outcomes(
    home: Floats, away: Floats, draw_boost: Floats, overdispersion: float
) -> tuple[dict[str, Floats], Floats]:
    """Also gives the sum of all scores' chances after the boost."""
    sums = np.empty((4, len(home)))
    for rows in _blocks(len(home)):
        scored, conceded = (_distribution(side[rows], overdispersion) for side in (home, away))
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


def _terms(rates: Floats, overdispersion: float) -> tuple[Floats, Floats]:
    """The chance of n goals is `blank * base^n`, times the product of the `_steps` up to n."""
    if not overdispersion:
        return np.exp(-rates), rates
    excess = overdispersion * rates
    return np.exp(-np.log1p(excess) / overdispersion), rates / (1 + excess)


def _steps(overdispersion: float) -> Floats:
    return np.asarray((1 + overdispersion * np.maximum(GOALS - 1, 0)) / np.maximum(GOALS, 1))


def _distribution(rates: Floats, overdispersion: float) -> Floats:
    """For each rate, the chance of each count of `GOALS`."""
    blank, base = _terms(rates, overdispersion)
    steps = base[:, None] * _steps(overdispersion)
    steps[:, 0] = blank
    return np.asarray(steps.cumprod(axis=1))


def _candidates(
    home: Floats, away: Floats, draw_boost: Floats, overdispersion: float
) -> tuple[NDArray[np.int16], NDArray[np.int16], Floats]:
    """The scores that can be among the three likeliest, and their unnormalised chances."""
    blanks, bases = _terms(np.array([home, away]), overdispersion)
    # P(n-n) is proportional to the square of n's chance at the bases' geometric mean.
    (scored, p_scored), (conceded, p_conceded), (each, p_each) = (
        _near_mode(base, overdispersion) for base in (*bases, np.sqrt(bases.prod(axis=0)))
    )
    i, j = np.repeat(NEAR_MODE, len(NEAR_MODE)), np.tile(NEAR_MODE, len(NEAR_MODE))
    decided = p_scored[:, i] * p_conceded[:, j] * (scored[:, i] != conceded[:, j])
    return (
        np.hstack([scored[:, i], each]),
        np.hstack([conceded[:, j], each]),
        np.hstack([decided, draw_boost[:, None] * p_each**2]) * blanks.prod(axis=0)[:, None],
    )


def _near_mode(base: Floats, overdispersion: float) -> tuple[NDArray[np.int16], Floats]:
    """Five goal counts that include the four likeliest, and their chances over that of none."""
    mode = base * (1 - overdispersion) / (1 - overdispersion * base)
    goals = (np.maximum(mode - 1.5, 0)[:, None] + NEAR_MODE).astype(np.int16)
    log_products = np.log(_steps(overdispersion)).cumsum()
    return goals, np.exp(goals * np.log(base)[:, None] + log_products[goals])
