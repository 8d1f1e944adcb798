"""Learn from a month's scores, a day at a time.

Each day is a Laplace update. The days are taken in the small space of the month's log rates, where
they amount to a block Cholesky factorisation, so the state's covariance is touched only once.
"""

from dataclasses import dataclass
from itertools import pairwise
from math import log, log1p

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import blas, lapack
from scipy.sparse import csr_array

from pitchrank.errors import PitchrankError
from pitchrank.ratings.chances.goals import link
from pitchrank.ratings.goals.belief import Belief
from pitchrank.ratings.goals.settings import GoalsSettings
from pitchrank.ratings.system import Floats

SETTLED = 0.005
"""The last step moves no log rate further. Below the knee, it leaves about the square of this."""
LONG_STEP = 0.5
FULL_STEPS = 8
"""Later ones shrink. Above the knee, an unlikely score can make full steps swing about the mode."""
MOST_STEPS = 200


@dataclass(frozen=True)
class Scores:
    """A month's scores in the order of their days. Log rates are `design @ state + offsets`."""

    design: csr_array
    offsets: Floats
    goals: Floats
    weights: Floats
    days: NDArray[np.datetime64]


@dataclass(frozen=True)
class Update:
    """What the scores did.

    `eve` has each one's log rate as it stood before its day, and `variances` how unsure that was.
    `counted` has its goals as they were believed, and `after` its log rate at the month's end.
    """

    days: NDArray[np.datetime64]
    eve: Floats
    variances: Floats
    counted: Floats
    after: Floats
    pulls: Floats
    root: Floats
    directions: Floats
    knee: float

    def surprises(self, goals: Floats) -> Floats:
        """By how many standard deviations these goals exceed what was expected on their eve."""
        expected, spread = _square_roots(*link(self.eve, self.knee), self.variances)
        return np.asarray((np.sqrt(goals) - expected) / spread)

    def lopsided(self) -> NDArray[np.bool_]:
        """Whether each score's rate is above the knee, or within a standard deviation of it."""
        return np.asarray(self.after + np.sqrt(self.variances) > log(self.knee))

    def effects(self, entries: slice) -> Floats:
        """How far each match moved these entries of the state: pull times covariance on its eve."""
        scores, day_starts = np.arange(len(self.days)), self.days.searchsorted(self.days)
        is_of_day = (day_starts <= scores[:, None]) & (scores[:, None] <= scores)
        by_score = np.where(is_of_day, self.root, 0) * self.pulls
        by_match = by_score[:, ::2] + by_score[:, 1::2]
        return np.asarray(by_match.T @ self.directions[:, entries].astype(float))


def update(belief: Belief, scores: Scores, settings: GoalsSettings) -> Update:
    """Change the belief by the scores. Goals that surprise by more than the limit do not count."""
    knee, limit = settings.rout_knee, settings.surprise_limit
    with_state = scores.design @ belief.covariance
    # The log rates' covariance. Each day turns its own rows into those of the upper factor.
    root = (scores.design @ with_state.T).astype(float)
    eve = scores.design @ belief.mean + scores.offsets
    pulls, steps, variances = np.empty((3, len(eve)))
    # A spread is at least a half, so only a score with a rate below this can be capped.
    counted, safe_rates = scores.goals.copy(), (np.sqrt(scores.goals) - limit / 2).clip(0) ** 2
    new_days = np.flatnonzero(scores.days[1:] != scores.days[:-1]) + 1
    for start, stop in pairwise([0, *new_days.tolist(), len(eve)]):
        day, size = slice(start, stop), stop - start
        onward = root[day, start:] - root[:start, day].T @ root[:start, start:]
        today, later = onward[:, :size], onward[:, size:]
        variances[day] = today.diagonal()
        linked = link(eve[day], knee)
        if np.count_nonzero(linked[0] < safe_rates[day]):
            expected, spread = _square_roots(*linked, variances[day])
            counted[day] = np.minimum(counted[day], (expected + limit * spread) ** 2)
        factor, pull = _mode(eve[day], linked, today, counted[day], scores.weights[day], knee)
        pulls[day], steps[day], root[day, day] = pull, blas.dtrmv(factor, pull), factor
        eve[stop:] += pull @ later
        root[day, stop:] = blas.dtrsm(1, factor, later.T, side=1).T
    directions = blas.strsm(1, root.T, with_state.T, side=1, lower=1, trans_a=1, overwrite_b=1).T
    belief.learn(directions, steps)
    after = scores.design @ belief.mean + scores.offsets
    return Update(scores.days, eve, variances, counted, after, pulls, root, directions, knee)


def _square_roots(rates: Floats, slopes: Floats, variances: Floats) -> tuple[Floats, Floats]:
    """The middle and the sd of the square root of a score, which is nearly normal."""
    return np.sqrt(rates), np.sqrt(1 + slopes**2 / rates * variances) / 2


def _mode(
    eve: Floats,
    linked: tuple[Floats, Floats],
    covariance: Floats,
    goals: Floats,
    weights: Floats,
    knee: float,
) -> tuple[Floats, Floats]:
    """Find the likeliest log rates of one day, `eve + covariance @ pull`, by Fisher scoring.

    `linked` is the `link` of `eve`. Gives the upper Cholesky factor of the covariance plus the
    scores' noise, and the pull.
    """
    moved = np.zeros(len(eve))
    for taken in range(MOST_STEPS):
        surprise, noise = _as_normal(*linked, goals, weights)
        total = covariance.copy()
        total.ravel()[:: len(eve) + 1] += noise
        factor, pull, failed = lapack.dposv(total.T, moved + surprise, overwrite_a=True)
        if failed:
            break
        step = covariance @ pull - moved
        longest = abs(step[blas.idamax(step)])
        if longest < SETTLED:
            return factor, pull
        if taken >= FULL_STEPS:
            step *= FULL_STEPS / (FULL_STEPS + taken)
        # A rate's curvature grows by at most exp(step), so a long step is cut to match.
        moved += step if longest < LONG_STEP else step * (log1p(longest) / longest)
        linked = link(eve + moved, knee)
    raise PitchrankError(
        "The ratings of goals did not settle on a day's scores. Try the system's default settings."
    )


def _as_normal(
    rates: Floats, slopes: Floats, goals: Floats, weights: Floats
) -> tuple[Floats, Floats]:
    """Poisson counts as noisy readings of their log rates: the excess, and its variance."""
    return (goals - rates) / slopes, rates / (slopes * slopes * weights)
