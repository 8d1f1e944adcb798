"""Random results of the matches to come, in many runs at once, as FIFA's formulas need them."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pitchrank.fifa.coming import Coming
from pitchrank.fifa.points import Formula
from pitchrank.fifa.rules import Terms
from pitchrank.forecasts import knockouts
from pitchrank.ratings.chances.goals import POINTS
from pitchrank.ratings.chances.occasions import Floats
from pitchrank.ratings.chances.scorelines import outcomes, sample
from pitchrank.tournaments.strengths import Strengths

Results = NDArray[np.float32]
"""What the two sides earned: a row for each, and a column for each run."""

SCORE_LIMIT = 32
ENDINGS = ((1, 0, 0), (0, 0, 1), (0, 0, 0), (0, 0, -1), (0, 1, 0))
"""A win, a shoot-out won, a draw, a shoot-out lost and a loss, as `Formula.results` takes them."""
KNOTS = 25
"""An ending's chance is worked out at so many leads, between which it is good to 0.001."""


class Earnings:
    """A formula's `results` as tables, to be read for many runs at once."""

    def __init__(self, formula: Formula) -> None:
        scores = product(range(SCORE_LIMIT), range(SCORE_LIMIT), (-1, 0, 1))
        self._by_score = np.array([formula.results(*each) for each in scores], np.float32).T.copy()
        self.by_ending = np.array([formula.results(*each) for each in ENDINGS], np.float32).T.copy()

    @staticmethod
    @cache
    def of(formula: Formula) -> "Earnings":
        return Earnings(formula)

    def of_scores(self, goals: NDArray[np.integer], on_penalties: Any = 0) -> Results:
        home, away = np.minimum(goals, SCORE_LIMIT - 1)
        columns = 3 * (SCORE_LIMIT * home + away) + on_penalties + 1
        return np.asarray(self._by_score.take(columns, axis=1))


class ResultSampler:
    """`rated` is of the `teams`. Results come with any host first."""

    def __init__(
        self,
        formula: Formula,
        matches: Sequence[tuple[Coming, Terms]],
        rated: Strengths,
        teams: Sequence[str],
    ) -> None:
        self.formula, self.matches, self.earnings = formula, matches, Earnings.of(formula)
        numbers = {team: at for at, team in enumerate(teams)}
        hosts_first = [
            each.match._replace(home=each.match.sides[0], away=each.match.sides[1])
            for each, _ in matches
        ]
        self.sides = [(numbers[match.home], numbers[match.away]) for match in hosts_first]
        self._fixtures, self._levels, self._gaps = rated.predictor.log_rates(hosts_first)
        self._by_draw = [
            self._prepared(at, (rated.errors[home] - rated.errors[away]) / POINTS)
            for at, (home, away) in enumerate(self.sides)
        ]

    def results(self, at: int, draws: NDArray[np.intp], rng: np.random.Generator) -> Any:
        """Those of one match, in runs that have these joint draws."""
        coming, _ = self.matches[at]
        if coming.score:
            return self.formula.results_of(coming.for_fifa({}))
        prepared = self._by_draw[at].take(draws, axis=1)
        if self.formula.counts_goals:
            boost, spread = self._fixtures.draw_boost[at], self._fixtures.overdispersion
            return self.earnings.of_scores(sample(prepared[0], prepared[1], boost, rng, spread))
        passed = (rng.random(len(draws), np.float32) >= prepared).sum(axis=0, dtype=np.int8)
        # Outside a knock-out round, two limits stand for the four.
        ending = passed if len(prepared) == len(ENDINGS) - 1 else 2 * passed
        return self.earnings.by_ending.take(ending, axis=1)

    def _prepared(self, at: int, leads: Floats) -> NDArray[np.float32]:
        """For each joint draw, the sides' rates, or the running sum of the endings' chances."""
        if self.formula.counts_goals:
            return np.array(self._scoring(at, leads)[:2], np.float32)
        knots = np.linspace(leads.min(), leads.max(), KNOTS)
        scoring, (coming, terms) = self._scoring(at, knots), self.matches[at]
        if terms.knockout or coming.knockout:
            late = knockouts.chances(*scoring)
            through, won = late["p_home_through"], knockouts.shootout(*scoring[:2])
            win = through - won * late["p_penalties"]
            limits = [win, through, through, win + late["p_penalties"]]
        else:
            chances = outcomes(*scoring)
            limits = [chances["p_home"], 1 - chances["p_away"]]
        return np.array([np.interp(leads, knots, each) for each in limits], np.float32)

    def _scoring(self, at: int, leads: Floats) -> tuple[Floats, Floats, Floats, float]:
        rows = np.full(len(leads), at)
        return self._fixtures.scoring(self._levels[rows], self._gaps[at] + leads, rows)
