"""Playing matches and ties, in many runs at once. A side is a team's number in each run."""

from functools import cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pitchrank.forecasts import knockouts
from pitchrank.forecasts.predictor import Match, Predictor
from pitchrank.ratings.chances.goals import POINTS, Fixtures
from pitchrank.ratings.chances.occasions import Floats
from pitchrank.ratings.chances.scorelines import sample
from pitchrank.tournaments import schema
from pitchrank.tournaments.plan import Ground, Plan
from pitchrank.tournaments.played import Played
from pitchrank.tournaments.standings import Counts

Sides = NDArray[np.intp]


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
        self._draws = np.arange(0)

    def begin(self, runs: int) -> None:
        """Give each of so many new runs one joint draw, which it keeps throughout."""
        self._draws = self.rng.integers(self._errors.shape[1], size=runs)

    def group_match(self, home: int, away: int, ground: Ground) -> Counts:
        if score := self.played.group_goals.get((home, away)):
            return np.repeat(np.array(score, np.int16)[:, None], len(self._draws), axis=1)
        lead = self._errors[home] - self._errors[away]
        own, other, boost = self.rates(home, away, ground, lead)
        return self._score(own[self._draws], other[self._draws], boost)

    def tie(
        self, first: Sides, second: Sides, ground: Ground, rules: schema.RoundRules
    ) -> NDArray[np.bool_]:
        """Whether the first side goes through. Of two legs, it is the host of the first."""
        lead = self._errors[first, self._draws] - self._errors[second, self._draws]
        own, other, boost = self.rates(first, second, ground, lead)
        if rules.legs == 1:
            goals, is_over = self._leg(0, first, second, own, other, knockouts.CAUTION * boost)
            margin = goals[0] - goals[1]
        else:
            opening, _ = self._leg(0, first, second, own, other, boost)
            other, own, boost = self.rates(second, first, ground, -lead)
            goals, is_over = self._leg(1, first, second, own, other, boost)
            margin = opening[0] + goals[0] - opening[1] - goals[1]
            if rules.away_goals:
                margin = np.where(margin == 0, goals[0] - opening[1], margin)
        if rules.extra_time:  # the score of a match that is over includes it
            level = np.flatnonzero((margin == 0) & ~is_over)
            rates = knockouts.EXTRA_TIME_SHARE * np.array([own[level], other[level]])
            extra = sample(rates[0], rates[1], knockouts.EXTRA_TIME_DRAW_BOOST, self.rng)
            on_away_goals = rules.away_goals & (extra[0] == extra[1]) & (extra[0] > 0)
            margin[level] = extra[0] - extra[1] + on_away_goals
        level = np.flatnonzero(margin == 0)
        wins = self.rng.random(len(level)) < knockouts.shootout(own[level], other[level])
        known, pair = self.played.won_shootout, (first[level], second[level])
        margin[level] = (wins | known[pair]) & ~known.T[pair]
        return np.asarray(margin > 0)

    def rates(
        self, home: Any, away: Any, ground: Ground, lead: Floats
    ) -> tuple[Floats, Floats, float]:
        """The sides' rates and the draw's boost, with `lead` more log goals for the first."""
        fixtures, level, gap = self.pairings(ground)
        rows = home * len(self.plan.teams) + away
        own, other, *_ = fixtures.scoring(level[rows], gap[rows] + lead, rows)
        return own, other, float(fixtures.draw_boost[0])

    def _score(self, own: Floats, other: Floats, boost: float) -> Counts:
        return sample(own, other, boost, self.rng, self.predictor.settings.overdispersion)

    def _leg(
        self, leg: int, first: Sides, second: Sides, own: Floats, other: Floats, boost: float
    ) -> tuple[Counts, NDArray[np.bool_]]:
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
                return home
            if (home in at_home) == (away in at_home):
                return None
            return home if home in at_home else away

        return self.predictor.log_rates(
            [
                Match(home, away, host(home, away), plan.kind, ground.place, plan.rules.starts)
                for home, away in product(plan.teams, repeat=2)
            ]
        )
