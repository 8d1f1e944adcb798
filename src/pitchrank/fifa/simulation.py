"""FIFA's table after the matches to come, in many runs. They go in batches, to bound the memory."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pitchrank.fifa.cups import CupMatch, CupSampler
from pitchrank.fifa.points import FORMULAS
from pitchrank.fifa.sampling import ResultSampler
from pitchrank.fifa.season import Season
from pitchrank.query.listing import Row
from pitchrank.ratings.chances.occasions import Floats
from pitchrank.tournaments.strengths import Strengths

BATCH = 10_000
RANGE = (0.05, 0.5, 0.95)
RANKS = ["rank_low", "rank_median", "rank_high"]
Points = NDArray[np.float32]
"""A row for each team, and a column for each run."""


@dataclass
class RankChances:
    """Each array has a row for each of the `teams`, but for `places`, which is of the chosen ones.

    `points` and `matches` are means. `ranks` counts the runs in which a team had each rank, and
    `places` those in which it had each place, where none are level. No team's points can move by
    more than its `reach`. `from_cups` has the count of matches that each tournament added.
    """

    teams: list[str]
    points: Floats
    matches: Floats
    reach: Floats
    ranks: NDArray[np.int64]
    places: NDArray[np.int64]
    from_cups: dict[str, float] = field(default_factory=dict)

    @property
    def match_count(self) -> int:
        return round(float(self.matches.sum()) / 2)

    def rows(self) -> list[Row]:
        figures = (each.tolist() for each in (self.points, self.matches, ranges(self.ranks)))
        return [
            {"team": team, "points": round(points, 2)}
            | dict(zip(RANKS, ranks, strict=True))
            | {"matches_to_play": round(matches, 2)}
            for team, points, matches, ranks in zip(self.teams, *figures, strict=True)
        ]


def ranges(counts: NDArray[np.int64]) -> NDArray[np.intp]:
    """For each row of `ranks` or `places`, its 90% range's two ends, around its median."""
    reached = counts.cumsum(axis=1)
    return np.column_stack([(reached < share * reached[:, -1:]).sum(axis=1) + 1 for share in RANGE])


def simulate(
    season: Season, rated: Strengths, runs: int, seed: int, chosen: Sequence[str] = ()
) -> RankChances:
    """Play the matches in order of date. `rated` is of `season.teams`."""
    teams, rng = list(season.start.table), np.random.default_rng(seed)
    numbers, count = list(map(teams.index, chosen)), len(teams)
    tallies = np.zeros((count, count), np.int64), np.zeros((len(chosen), len(chosen)), np.int64)
    total = RankChances(teams, np.zeros(count), np.zeros(count), np.zeros(count), *tallies)
    table = _Table(season, rated, rng, total, runs)
    for done in range(0, runs, BATCH):
        points = table.after(rng.integers(rated.errors.shape[1], size=min(BATCH, runs - done)))
        total.points += (points - table.before).sum(axis=1, dtype=float) / runs
        total.ranks += _positions(points, shares_places=True)
        if chosen:
            total.places += _positions(points[numbers], shares_places=False)
    total.points += [own.points for own in season.start.table.values()]
    return total


class _Table:
    """Moves FIFA's points through a batch of runs, and counts its matches in the `total`."""

    def __init__(
        self,
        season: Season,
        rated: Strengths,
        rng: np.random.Generator,
        total: RankChances,
        runs: int,
    ) -> None:
        self.season, self.rng, self.total, self.runs = season, rng, total, runs
        self.formula, start, teams = FORMULAS[season.dataset], season.start, season.teams
        self.before = np.array([[own.points] for own in start.table.values()], np.float32)
        self.fixtures = [each.for_fifa({}) for each, _ in season.matches]
        self.terms = [
            terms._replace(importance=self.formula.importance(match, terms, start.table))
            for match, (_, terms) in zip(self.fixtures, season.matches, strict=True)
        ]
        self.sampler = ResultSampler(self.formula, season.matches, rated, teams)
        self.cups = []
        for cup in season.cups:
            own = Strengths(
                rated.predictor, rated.errors[list(map(teams.index, cup.state.plan.teams))]
            )
            self.cups.append(CupSampler(cup, season.dataset, start, own, rng))

    def after(self, draws: NDArray[np.intp]) -> Points:
        """A run keeps its joint draw of the strengths throughout, in the cups too."""
        points, reach = np.repeat(self.before, len(draws), axis=1), np.zeros(len(self.before))
        for _, match in sorted(self._matches(draws), key=itemgetter(0)):
            if isinstance(match, CupMatch):
                self._play_in_cup(points, reach, match)
                continue
            (home, away), terms = self.sampler.sides[match], self.terms[match]
            results, lead = (
                self.sampler.results(match, draws, self.rng),
                points[home] - points[away],
            )
            gains = self.formula.gains(terms, lead, self.fixtures[match].neutral, results)
            for side, gain in zip((home, away), gains, strict=True):
                points[side] += gain
                reach[side] += terms.importance
                self.total.matches[side] += len(draws) / self.runs
        self.total.reach = np.maximum(self.total.reach, reach)
        return points

    def _matches(self, draws: NDArray[np.intp]) -> Iterator[tuple[date, CupMatch | int]]:
        """The cups' matches, and the number of each fixture that no cup plays."""
        taken, added = set(), self.total.from_cups
        for cup in self.cups:
            for match in cup(draws, *self.season.days):
                taken.add(match.fixture)
                if not match.fixture:
                    name, share = (
                        cup.plan.rules.name,
                        np.count_nonzero(match.importance) / self.runs,
                    )
                    added[name] = added.get(name, 0) + share
                yield match.day, match
        for at, fixture in enumerate(self.fixtures):
            if fixture.meeting not in taken:
                yield fixture.match_date, at

    def _play_in_cup(self, points: Points, reach: Floats, match: CupMatch) -> None:
        cells = match.sides * points.shape[1] + np.arange(points.shape[1])
        home, away = points.take(cells)
        terms = match.terms._replace(importance=match.importance)  # type: ignore[arg-type]
        gains = self.formula.gains(terms, home - away, match.neutral, match.results)
        points.put(cells, [home + gains[0], away + gains[1]])
        counted = match.sides.compress(match.importance > 0, axis=1)
        played = np.bincount(counted.ravel(), minlength=len(points))
        reach += (played > 0) * match.importance.max()
        self.total.matches += played / self.runs


def _positions(points: Points, shares_places: bool) -> Any:
    """In how many runs each team has each position. Level teams share one, or keep their order."""
    count = len(points)
    # Positive floats sort as their bits do, so one quick sort of integers carries the teams along.
    keys = np.ascontiguousarray(np.maximum(points, 0).T).view(np.int32).astype(np.int64)
    keys *= -(2**32)
    keys += np.arange(count)
    keys.sort(axis=1)
    halves = keys.view(np.int32).reshape(-1, count, 2)
    order, negated = halves[..., 0], halves[..., 1]
    positions = np.broadcast_to(np.arange(count, dtype=np.int32), order.shape)
    if shares_places:
        positions = positions.copy()
        positions[:, 1:][negated[:, 1:] == negated[:, :-1]] = 0
        np.maximum.accumulate(positions, axis=1, out=positions)
    cells = order * count + positions
    return np.bincount(cells.ravel(), minlength=count * count).reshape(count, count)
