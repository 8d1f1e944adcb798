"""Playing matches and ties, in many runs at once. A side is a team's number in each run."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pitchrank.forecasts import knockouts
from pitchrank.forecasts.predictor import Match, Predictor
from pitchrank.ratings.chances.goals import POINTS, Fixtures
from pitchrank.ratings.chances.occasions import Floats
from pitchrank.ratings.chances.scorelines import sample
from pitchrank.tournaments import schema
from pitchrank.tournaments.plan import Ground, Marks, Plan
from pitchrank.tournaments.played import Played
from pitchrank.tournaments.standings import Counts

Sides = NDArray[np.intp]


class Contest(NamedTuple):
    """A tie, seen from its first side. `goals` has a pair of rows for each leg, with extra time.

    `simulated` has a row for each leg, and is false for a real result or a walkover.
    """

    through: Marks
    on_penalties: Marks
    goals: Counts
    simulated: Marks


class Pitch:
    """`errors` has a row for each team and a column for each joint draw: how many points
    stronger than its rating the team is in that draw.
    """

    def __init__(
        self,
        plan: Plan,
        played: Played,
        predictor: Predictor,
        errors: Floats,
        rng: np.random.Generator,
    ) -> None:
        self.plan, self.played, self.predictor, self.rng = plan, played, predictor, rng
        self._errors = errors / POINTS
        self.pairings = cache(self._pairings_at)
        self._by_draw = cache(self._rates_by_draw)
        self._draws = np.arange(0)

    def begin(self, draws: Sides) -> None:
        """Give each new run its joint draw, which it keeps throughout."""
        self._draws = draws

    def group_match(self, home: int | Sides, away: int | Sides, ground: Ground) -> Counts:
        if isinstance(home, int) and isinstance(away, int):
            own, other, boost = self._by_draw(home, away, ground)
            return self._score(own[self._draws], other[self._draws], boost)
        return self._score(*self.rates(home, away, ground, self._lead(home, away)))

    def tie(self, first: Sides, second: Sides, ground: Ground, rules: schema.RoundRules) -> Contest:
        """Of two legs, the first side is the host of the first."""
        lead = self._lead(first, second)
        own, other, boost = self.rates(first, second, ground, lead)
        if rules.legs == 1:
            for home, away, announced in self._announced_elsewhere(ground):
                runs = (first == home) & (second == away)
                own[runs], other[runs], _ = self.rates(home, away, announced, lead[runs])
            legs = [self._leg(0, first, second, own, other, knockouts.CAUTION * boost)]
        else:
            legs = [self._leg(0, first, second, own, other, boost)]
            other, own, boost = self.rates(second, first, ground, -lead)
            legs.append(self._leg(1, first, second, own, other, boost))
        (opening, _), (goals, is_over) = legs[0], legs[-1]
        margin = np.sum([scored - conceded for (scored, conceded), _ in legs], axis=0)
        if rules.away_goals:
            margin = np.where(margin == 0, goals[0] - opening[1], margin)
        if rules.extra_time:  # the score of a match that is over includes it
            level = np.flatnonzero((margin == 0) & ~is_over)
            rates = knockouts.EXTRA_TIME_SHARE * np.array([own[level], other[level]])
            extra = sample(rates[0], rates[1], knockouts.EXTRA_TIME_DRAW_BOOST, self.rng)
            on_away_goals = rules.away_goals & (extra[0] == extra[1]) & (extra[0] > 0)
            margin[level] = extra[0] - extra[1] + on_away_goals
            goals[:, level] += extra
        on_penalties = margin == 0
        level = np.flatnonzero(on_penalties)
        wins = self.rng.random(len(level)) < knockouts.shootout(own[level], other[level])
        known, pair = self.played.won_shootout, (first[level], second[level])
        margin[level] = (wins | known[pair]) & ~known.T[pair]
        gone = self.plan.withdrawn
        walkover = gone[first] | gone[second]
        return Contest(
            through=np.where(walkover & ~is_over, gone[second], margin > 0),
            on_penalties=on_penalties,
            goals=np.array([goals for goals, _ in legs]),
            simulated=np.array([~is_real & ~walkover for _, is_real in legs]),
        )

    def rates(
        self, home: Any, away: Any, ground: Ground, lead: Floats
    ) -> tuple[Floats, Floats, float]:
        """The sides' rates and the draw's boost, with `lead` more log goals for the first."""
        fixtures, level, gap = self.pairings(ground)
        rows = home * len(self.plan.teams) + away
        own, other, *_ = fixtures.scoring(level[rows], gap[rows] + lead, rows)
        return own, other, float(fixtures.draw_boost[0])

    def _announced_elsewhere(self, planned: Ground) -> Iterator[tuple[int, int, Ground]]:
        """The single matches that are to come, and not on the planned ground. Hosts are first."""
        for match, *_ in self.played.ties.values():
            if match.home_score is None and (ground := match.ground(planned)) != planned:
                home, away = (self.plan.numbers[team] for team in match.teams)
                yield home, away, ground
                if match.neutral:
                    yield away, home, ground

    def _rates_by_draw(self, home: int, away: int, ground: Ground) -> tuple[Any, Any, float]:
        own, other, boost = self.rates(home, away, ground, self._errors[home] - self._errors[away])
        return own.astype(np.float32), other.astype(np.float32), boost

    def _lead(self, one: int | Sides, other: int | Sides) -> Floats:
        errors, draws = self._errors.ravel(), self._errors.shape[1]
        return np.asarray(errors[one * draws + self._draws] - errors[other * draws + self._draws])

    def _score(self, own: Floats, other: Floats, boost: float) -> Counts:
        return sample(own, other, boost, self.rng, self.predictor.settings.overdispersion)

    def _leg(
        self, leg: int, first: Sides, second: Sides, own: Floats, other: Floats, boost: float
    ) -> tuple[Counts, Marks]:
        """The goals, and whether they are those of a real match."""
        goals = self._score(own, other, boost)
        if not self.played.ties:
            return goals, np.zeros(len(first), bool)
        real = self.played.goals[leg][[first, second], [second, first]]
        return np.where(real >= 0, real, goals), real[0] >= 0

    def _pairings_at(self, ground: Ground) -> tuple[Fixtures, Floats, Floats]:
        plan = self.plan
        at_home = {ground.place.team} if ground.place else plan.hosts

        def host(home: str, away: str) -> str | None:
            if ground.home_leg:
                return None if plan.facts(home).neutral_ground else home
            if ground.neutral or (home in at_home) == (away in at_home):
                return None
            return home if home in at_home else away

        return self.predictor.log_rates(
            [
                Match(home, away, host(home, away), plan.kind, ground.place, plan.rules.starts)
                for home, away in product(plan.teams, repeat=2)
            ]
        )
