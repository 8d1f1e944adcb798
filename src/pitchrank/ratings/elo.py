"""One Elo engine. A rule set is its settings."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat

from pitchrank.ratings import ordered_logit, wwr
from pitchrank.ratings.chances import results
from pitchrank.ratings.history import History, as_played
from pitchrank.ratings.sequential import (
    Account,
    Checkpoint,
    PlayedMonth,
    Schedule,
    SequentialSystem,
    State,
)
from pitchrank.ratings.system import OUTCOMES, Estimate, Floats
from pitchrank.registry import TournamentClass

SCALE = 400
BEFORE = ["home_before", "away_before"]
AFTER = ["home_after", "away_after"]

WWR_PERCENT = np.array(wwr.PERCENT)


def expected_score(lead: float) -> float:
    return 1 / (1 + math.pow(10, -lead / SCALE))


@dataclass
class EloState:
    """Each team's rating, and how many matches it rests on."""

    ratings: dict[str, float] = field(default_factory=dict)
    played: dict[str, int] = field(default_factory=dict)


class Elo(SequentialSystem):
    """The defaults are the chess rules."""

    is_daily = True
    method = "elo"

    k: PositiveFloat = 32
    k_by_class: dict[TournamentClass, NonNegativeFloat] = Field(default_factory=dict)
    margin_multiplier: bool = False
    actual: Literal["result", "wwr"] = "result"
    home_bonus: float = 0
    start: float = 1500
    newcomer_deficit: float | None = None
    newcomer_matches: NonNegativeInt = 0
    newcomer_multiplier: PositiveFloat = 1
    rates_awarded: bool = False
    calibration_years: PositiveFloat = 8

    def counts(self, matches: pd.DataFrame) -> NDArray[np.bool_]:
        """Whether each match is rated."""
        return np.asarray(self.rates_awarded | ~matches["awarded"].to_numpy(bool))

    def actual_scores(self, home_goals: Floats, away_goals: Floats) -> tuple[Floats, Floats]:
        """What each side earned, from 0 to 1."""
        margin = np.abs(home_goals - away_goals).astype(int)
        if self.actual == "wwr":
            fewer = np.minimum(home_goals, away_goals).astype(int)
            share = WWR_PERCENT[np.minimum(fewer, 5), np.minimum(margin, 6)] / 100
        else:
            share = np.where(margin == 0, 0.5, 0.0)
        return (
            np.where(home_goals > away_goals, 1 - share, share),
            np.where(away_goals > home_goals, 1 - share, share),
        )

    def weights(self, matches: pd.DataFrame) -> Floats:
        """K for each match, with the multiplier for its margin."""
        codes, classes = pd.factorize(matches["tournament_class"])
        k: Floats = np.array([self.k_by_class.get(name, self.k) for name in classes])[codes]
        if not self.margin_multiplier:
            return k
        margin = np.abs(matches["home_score"].to_numpy() - matches["away_score"].to_numpy())
        multiplier: Floats = np.select([margin <= 1, margin == 2], [1, 1.5], (11 + margin) / 8)
        return k * multiplier

    def rate(self, matches: pd.DataFrame, table: EloState) -> pd.DataFrame:
        """Play the matches in order, updating `table`, and give both sides' ratings around each."""
        ratings, played = table.ratings, table.played
        goals = matches["home_score"].to_numpy(), matches["away_score"].to_numpy()
        home_actual, away_actual = self.actual_scores(*goals)
        rows, counted = [], self.counts(matches)
        for home, away, bonus, k, home_earned, away_earned, counts in zip(
            matches["home_team"].tolist(),
            matches["away_team"].tolist(),
            np.where(matches["neutral"], 0.0, self.home_bonus).tolist(),
            (self.weights(matches) * counted).tolist(),
            home_actual.tolist(),
            away_actual.tolist(),
            counted.tolist(),
            strict=True,
        ):
            if home not in ratings or away not in ratings:
                self._admit(table, home, away)
            home_before, away_before = ratings[home], ratings[away]
            home_count = played[home] = played[home] + counts
            away_count = played[away] = played[away] + counts
            home_k = k * self.newcomer_multiplier if home_count <= self.newcomer_matches else k
            away_k = k * self.newcomer_multiplier if away_count <= self.newcomer_matches else k
            expected = expected_score(home_before - away_before + bonus)
            home_after = ratings[home] = home_before + home_k * (home_earned - expected)
            away_after = ratings[away] = away_before + away_k * (away_earned - (1 - expected))
            rows.append((home_before, away_before, home_after, away_after))
        return pd.DataFrame(np.reshape(rows, (-1, 4)), matches.index, [*BEFORE, *AFTER])

    def _admit(self, table: EloState, home: str, away: str) -> None:
        ratings = table.ratings
        if self.newcomer_deficit is None or not ratings:
            rating = self.start
        else:
            # fsum does not depend on the teams' order, so a replay agrees to the last bit.
            mean = math.fsum(ratings.values()) / len(ratings)
            rating = ratings.get(home, ratings.get(away, mean)) - self.newcomer_deficit
        for team in (home, away):
            ratings.setdefault(team, rating)
            table.played.setdefault(team, 0)

    def replay(self, history: History, start: Checkpoint | None = None) -> Iterator[PlayedMonth]:
        matches = history.matches if self.rates_awarded else as_played(history.matches)
        replay = _Replay(self, matches, start)
        for month, rows in replay.schedule.since(start).items():
            replay.play(month.year, rows)
            yield PlayedMonth(
                month,
                rows,
                partial(replay.account, rows),
                partial(replay.estimate, rows),
                partial(replay.state, rows),
            )

    def forecast(self, estimate: Estimate, fixtures: pd.DataFrame) -> pd.DataFrame:
        (home, away), hosted = estimate.sides(fixtures), ~fixtures["neutral"].to_numpy(bool)
        newcomers = self.start, self.newcomer_deficit
        chances = results.elo(estimate.parameters, home, away, hosted, *newcomers)
        return pd.DataFrame(chances, fixtures.index)


class _Replay:
    """Rates all the matches after a checkpoint at once, then reads them out month by month."""

    def __init__(self, rules: Elo, matches: pd.DataFrame, start: Checkpoint | None) -> None:
        self.rules, self.schedule = rules, Schedule.of(matches)
        self.days = matches["match_date"].to_numpy("M8[D]")
        self.at_home = ~matches["neutral"].to_numpy(bool)
        self.counts = rules.counts(matches)
        self.outcomes = np.sign(matches["home_score"] - matches["away_score"]).to_numpy()
        self.ratings, self.gaps = np.zeros(len(self.schedule.teams)), np.zeros(len(matches))
        self.before, self.after = np.zeros((2, len(matches), 2))
        self.year = 0
        self.logits: dict[int, dict[str, float]] = {}

        table, done = EloState(), 0
        if start:
            known, gaps = start.state["ratings"], start.state["gaps"]
            done, names = (
                int(self.days.searchsorted(np.datetime64(start.month))),
                self.schedule.teams,
            )
            self.ratings[: len(known)], self.gaps[done - len(gaps) : done] = known, gaps
            played = np.bincount(
                self.schedule.sides[:done][self.counts[:done]].ravel(), None, len(known)
            )
            table = EloState(*(dict(zip(names, v.tolist(), strict=False)) for v in (known, played)))
        rated = rules.rate(matches.iloc[done:], table)
        self.before[done:], self.after[done:] = rated[BEFORE], rated[AFTER]
        self.gaps[done:] = self.before[done:, 0] - self.before[done:, 1]

    def play(self, year: int, rows: slice) -> None:
        self.ratings[self.schedule.sides[rows].ravel()] = self.after[rows].ravel()
        self.year = year

    def account(self, rows: slice) -> Account:
        chances = results.ordered_logit(self._logit(), self.gaps[rows], self.at_home[rows])
        return Account(
            self._ratings(rows),
            eve=self.before[rows],
            changes=self.after[rows] - self.before[rows],
            forecasts=dict(zip(OUTCOMES, chances.T, strict=True)),
        )

    def estimate(self, rows: slice) -> Estimate:
        ratings, fitted = self._ratings(rows), self._logit()
        return Estimate(
            pd.DataFrame({"rating": ratings}, self.schedule.teams[: len(ratings)]),
            fitted
            | {
                "nominal_scale": SCALE,
                "fitted_scale": math.log(10) / fitted["slope"],
                "nominal_home_bonus": self.rules.home_bonus,
                "fitted_home_bonus": fitted["home"] / fitted["slope"],
            },
        )

    def state(self, rows: slice) -> State:
        first = self._calibration_rows().start
        return {"ratings": self._ratings(rows), "gaps": self.gaps[first : rows.stop]}

    def _ratings(self, rows: slice) -> Floats:
        return self.ratings[: self.schedule.teams_before(rows.stop)].copy()

    def _calibration_rows(self) -> slice:
        new_year = np.datetime64(date(self.year, 1, 1))
        window = np.timedelta64(round(365.25 * self.rules.calibration_years), "D")
        return slice(*self.days.searchsorted([new_year - window, new_year]))

    def _logit(self) -> dict[str, float]:
        """The map from gaps to outcomes that best fits the years before this one."""
        if self.year not in self.logits:
            years = self._calibration_rows()
            rows = years.start + np.flatnonzero(self.counts[years])
            self.logits[self.year] = ordered_logit.fit(
                self.gaps[rows], self.at_home[rows], self.outcomes[rows], SCALE / math.log(10)
            )
        return self.logits[self.year]


CLASSIC = Elo(newcomer_matches=30, newcomer_multiplier=1.5)

WORLD_FOOTBALL = Elo(
    k=30,
    k_by_class={
        "world_cup": 60,
        "olympics": 50,
        "continental_final": 50,
        "world_qualifier": 40,
        "continental_qualifier": 40,
        "nations_league": 40,
        "regional_cup": 40,
        "friendly": 20,
    },
    margin_multiplier=True,
    home_bonus=100,
    start=2000,  # the first two teams; this puts today's ratings on eloratings.net's scale
    newcomer_deficit=100,
)

WWR = Elo(
    k=wwr.FRIENDLY_K,
    k_by_class=wwr.K_BY_CLASS,
    actual="wwr",
    rates_awarded=True,
    home_bonus=wwr.HOME_BONUS,
    start=1000,
)
