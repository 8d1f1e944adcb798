"""The points that a match gives each side: importance times (result less expected result)."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, NamedTuple

from pitchrank.fifa.rules import FifaMatch, Terms
from pitchrank.ratings import wwr

Pair = tuple[float, float]
"""The home side's number, then the away side's."""

MEN_SCALE = 600
SHOOTOUT_WIN, SHOOTOUT_LOSS = 0.75, 0.5
TOP_TEN = 10
MOST_GOALS = 12


class FifaStanding(NamedTuple):
    """A team's points, and its rank in the last release."""

    points: float
    rank: int


class Stakes(NamedTuple):
    """The points that one side gets for each outcome."""

    win: float
    draw: float
    loss: float


class Formula(ABC):
    """`table` holds both teams' standings before the match."""

    counts_goals = False

    def exchange(self, match: FifaMatch, terms: Terms, table: Mapping[str, FifaStanding]) -> Pair:
        """The points that each side gets for the match's result."""
        [points] = self._points(match, terms, table, [self.results_of(match)])
        return points

    def at_stake(
        self,
        match: FifaMatch,
        terms: Terms,
        table: Mapping[str, FifaStanding],
        expected_goals: Pair | None = None,
    ) -> tuple[Stakes, Stakes]:
        """The points that the home side, and the away side, get for a win, a draw and a loss.

        A draw in a knock-out round is the mean of winning and losing the shoot-out. The women's
        points depend on the score: they are for 1-0 and 1-1, or the mean given `expected_goals`.
        """
        outcomes = self._outcomes(expected_goals) + [(SHOOTOUT_WIN, SHOOTOUT_WIN)] * terms.knockout
        home_win, draw, away_win, *shootout = self._points(match, terms, table, outcomes)
        for won in shootout:
            draw = (draw[0] + won[0]) / 2, (draw[1] + won[1]) / 2
        return Stakes(home_win[0], draw[0], away_win[0]), Stakes(away_win[1], draw[1], home_win[1])

    def importance(
        self, match: FifaMatch, terms: Terms, table: Mapping[str, FifaStanding]
    ) -> float:
        return terms.importance

    def gains(self, terms: Terms, lead: Any, neutral: Any, results: Any) -> tuple[Any, Any]:
        """Each side's points, from the home side's `lead` in points and the pair of `results`.

        These may be numbers, or arrays that have one for each run of a simulation.
        """
        return _gains(terms.importance, terms.knockout, self._expected(lead, neutral), results)

    def results_of(self, match: FifaMatch) -> Pair:
        on_penalties = {match.home_team: 1, match.away_team: -1}.get(match.shootout_winner or "", 0)
        return self.results(match.home_score, match.away_score, on_penalties)

    @abstractmethod
    def results(self, home_goals: int, away_goals: int, on_penalties: int) -> Pair:
        """What each side earned, from 0 to 1.

        `on_penalties` is 1 if the home side won a shoot-out, -1 if it lost one, and otherwise 0.
        """

    def _points(
        self, match: FifaMatch, terms: Terms, table: Mapping[str, FifaStanding], results: list[Pair]
    ) -> list[Pair]:
        lead = table[match.home_team].points - table[match.away_team].points
        weight, expected = self.importance(match, terms, table), self._expected(lead, match.neutral)
        return [_gains(weight, terms.knockout, expected, each) for each in results]

    def _expected(self, lead: Any, neutral: Any) -> Any:
        """The home side's expected result."""
        return 1 / (1 + math.e ** (-math.log(10) * self._scaled(lead, neutral)))

    @abstractmethod
    def _scaled(self, lead: float, neutral: bool) -> float:
        """The home side's lead, as the base-10 logarithm of its odds."""

    @abstractmethod
    def _outcomes(self, expected_goals: Pair | None) -> list[Pair]:
        """The results of a home win, a draw and an away win."""


def _gains(importance: Any, knockout: bool, expected: Any, results: Any) -> tuple[Any, Any]:
    home, away = importance * (results[0] - expected), importance * (results[1] - 1 + expected)
    return (_unless_lost(home), _unless_lost(away)) if knockout else (home, away)


def _unless_lost(points: Any) -> Any:
    """The greater of the points and 0, for a number or an array."""
    return (points + abs(points)) / 2


class Men(Formula):
    def _scaled(self, lead: float, neutral: bool) -> float:
        return lead / MEN_SCALE

    def results(self, home_goals: int, away_goals: int, on_penalties: int) -> Pair:
        if home_goals != away_goals:
            return (1, 0) if home_goals > away_goals else (0, 1)
        return (
            SHOOTOUT_WIN if on_penalties > 0 else SHOOTOUT_LOSS,
            SHOOTOUT_WIN if on_penalties < 0 else SHOOTOUT_LOSS,
        )

    def _outcomes(self, expected_goals: Pair | None) -> list[Pair]:
        return [(1, 0), (0.5, 0.5), (0, 1)]


def _women_results(home: int, away: int) -> Pair:
    share = wwr.PERCENT[min(home, away, 5)][min(abs(home - away), 6)] / 100
    return 1 - share if home > away else share, 1 - share if away > home else share


class Women(Formula):
    counts_goals = True
    SCORES = tuple(
        (home, away, (home <= away) + (home < away), *_women_results(home, away))
        for home in range(MOST_GOALS + 1)
        for away in range(MOST_GOALS + 1 - home)
    )

    def importance(
        self, match: FifaMatch, terms: Terms, table: Mapping[str, FifaStanding]
    ) -> float:
        lower = max(table[match.home_team].rank, table[match.away_team].rank)
        is_top_friendly = terms.stage == "friendly" and lower <= TOP_TEN
        return wwr.TOP_TEN_FRIENDLY_K if is_top_friendly else terms.importance

    def _scaled(self, lead: float, neutral: bool) -> float:
        return (lead + wwr.HOME_BONUS * (1 - neutral)) / wwr.SCALE

    def results(self, home_goals: int, away_goals: int, on_penalties: int) -> Pair:
        return _women_results(home_goals, away_goals)

    def _outcomes(self, expected_goals: Pair | None) -> list[Pair]:
        if expected_goals is None:
            return [_women_results(*score) for score in ((1, 0), (1, 1), (0, 1))]
        home_odds, away_odds = (
            [mean**goals / math.factorial(goals) for goals in range(MOST_GOALS + 1)]
            for mean in expected_goals
        )
        totals, homes, aways = [0.0] * 3, [0.0] * 3, [0.0] * 3
        for home, away, outcome, home_result, away_result in self.SCORES:
            odds = home_odds[home] * away_odds[away]
            totals[outcome] += odds
            homes[outcome] += odds * home_result
            aways[outcome] += odds * away_result
        return [(homes[each] / totals[each], aways[each] / totals[each]) for each in range(3)]


FORMULAS: dict[str, Formula] = {"men": Men(), "women": Women()}
