"""Ranks, and the 90% intervals of ratings and ranks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from pitchrank.ratings.system import Floats

Columns = dict[str, NDArray[Any]]
Draws = NDArray[np.float32]
"""A row for each joint draw of the ratings, and a column for each team."""

TAIL = 0.05
SNAPSHOT_DRAWS = 2000
MONTH_DRAWS = 500


def ranks(ratings: Floats) -> NDArray[np.intp]:
    """From 1 for the highest. Equal ratings share the better rank."""
    return len(ratings) - np.sort(ratings).searchsorted(ratings, "right") + 1


class NormalDraws:
    """Draws around ratings with a covariance. A team's noise depends only on its number.

    So the same ratings always give the same intervals, and ratings that barely move give intervals
    that barely move.
    """

    def __init__(self, team_count: int, draw_count: int) -> None:
        shape = team_count, draw_count // 2  # each draw is also used with its sign changed
        self._noise = np.random.default_rng(0).standard_normal(shape, np.float32)

    def __call__(self, numbers: NDArray[np.intp], ratings: Floats, covariance: Floats) -> Draws:
        # Ratings that are anchored to their mean have a singular covariance.
        jitter = 1e-8 * (1 + covariance.trace()) * np.eye(len(ratings))
        root = np.linalg.cholesky(covariance + jitter).astype(np.float32)
        errors = self._noise[numbers].T @ root.T
        return np.asarray(np.vstack([errors, -errors]) + ratings.astype(np.float32))


def centred(draws: Floats, ratings: Floats) -> Draws:
    """A sampler's draws, evenly thinned, and moved so that their means are these ratings."""
    rows = np.linspace(0, len(draws) - 1, min(len(draws), SNAPSHOT_DRAWS)).round().astype(int)
    return np.asarray(draws[rows] - draws[rows].mean(axis=0) + ratings, dtype=np.float32)


def normal_intervals(ratings: Floats, variances: Floats) -> Columns:
    sd = np.sqrt(np.maximum(variances, 0))
    margin = -ndtri(TAIL) * sd
    return {"rating_sd": sd, "rating_low": ratings - margin, "rating_high": ratings + margin}


def drawn_intervals(draws: Draws) -> Columns:
    low, high = np.quantile(draws.astype(float), [TAIL, 1 - TAIL], axis=0)
    return {"rating_sd": draws.std(axis=0, dtype=float), "rating_low": low, "rating_high": high}


def rank_intervals(draws: Draws) -> Columns:
    """Rank the teams in each draw, and count how often each comes in each place."""
    count, teams = draws.shape
    # Integers sort several times faster than an argsort runs, so each carries its team's number.
    bits, behind = teams.bit_length(), draws.max(initial=0) - draws
    behind *= 2 ** (30 - bits) / behind.max(initial=1e-6)
    numbers = np.arange(teams, dtype=np.int32)
    keys = behind.astype(np.int32) << bits | numbers
    keys.sort(axis=1)
    finishes = (keys & (1 << bits) - 1) * teams + numbers
    so_far = np.bincount(finishes.ravel(), minlength=teams**2).reshape(teams, teams).cumsum(axis=1)
    return {
        "rank_low": (so_far < TAIL * count).sum(axis=1) + 1,
        "rank_high": (so_far < (1 - TAIL) * count).sum(axis=1) + 1,
        "p_best": so_far[:, :1].ravel() / count,
    }
