"""Group tables, for many runs at once. The last axis of every array is the run."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.integer[Any]]

HEAD_TO_HEAD = "head_to_head_"
AGAIN = "head_to_head_again"
MEASURES: dict[str, Callable[[Counts, Counts, bool], Any]] = {
    "points": lambda own, other, away: (own > other) * np.int16(3) + (own == other),
    "goal_difference": lambda own, other, away: own - other,
    "goals": lambda own, other, away: own,
    "wins": lambda own, other, away: own > other,
    "away_goals": lambda own, other, away: own * away,
    "away_wins": lambda own, other, away: (own > other) * away,
}


class Result(NamedTuple):
    """A match between two of a group's teams. `goals` has a row for each side."""

    home: int
    away: int
    goals: Counts


def tally(
    measure: str, results: Sequence[Result], size: int, among: Counts | None = None
) -> Counts:
    """Each team's total: of all its matches, or of those against teams that `among` has level."""
    total = np.zeros((size, results[0].goals.shape[1]), np.int16)
    for home, away, (scored, conceded) in results:
        counts = True if among is None else among[home] == among[away]
        total[home] += MEASURES[measure](scored, conceded, False) * counts
        total[away] += MEASURES[measure](conceded, scored, True) * counts
    return total


def split(ahead: Counts, values: NDArray[Any]) -> Counts:
    """How many teams are ahead of each, once higher values part those that were level."""
    passed = (ahead[:, None] == ahead) & (values[:, None] < values)
    return np.asarray(ahead + passed.sum(axis=1, dtype=np.int8))


def by_lot(ahead: Counts, rng: np.random.Generator) -> Counts:
    """Part the teams that are still level at random. This stands for cards too."""
    return split(ahead, rng.random(ahead.shape))


def positions(
    results: Sequence[Result], size: int, tie_breakers: Sequence[str], rng: np.random.Generator
) -> Counts:
    """Each team's position, from 0: by points, then by the tie-breakers, then by lot."""
    points = tally("points", results, size)
    final = split(np.zeros(points.shape, np.int8), points)
    runs, ahead = np.arange(points.shape[1]), final
    for measures, is_mutual in _steps(tie_breakers, size):
        level = np.flatnonzero(ahead.sum(axis=0, dtype=np.int16) < size * (size - 1) // 2)
        runs, ahead = runs[level], ahead.take(level, axis=1)
        results = [Result(home, away, goals.take(level, axis=1)) for home, away, goals in results]
        among = ahead if is_mutual else None
        for measure in measures:
            ahead = split(ahead, tally(measure, results, size, among))
        if not measures:
            ahead = by_lot(ahead, rng)
        final[:, runs] = ahead
    return final


def _steps(tie_breakers: Sequence[str], size: int) -> list[tuple[list[str], bool]]:
    """Head-to-head measures in a row share one small table. The last step, with none, is lots."""
    steps: list[tuple[list[str], bool]] = []
    kinds = groupby(tie_breakers, lambda name: (name.startswith(HEAD_TO_HEAD), name == AGAIN))
    for (is_mutual, is_again), names in kinds:
        if is_again:
            steps += steps[-1:] * (size - 2)
        else:
            steps.append(([name.removeprefix(HEAD_TO_HEAD) for name in names], is_mutual))
    return [*steps, ([], False)]
