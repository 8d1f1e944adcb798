"""Forecasts from a published estimate, by the arithmetic that made the stored ones."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.forecasts.directory import Place
from pitchrank.query.connection import fetch
from pitchrank.ratings.chances import goals, results
from pitchrank.ratings.chances.occasions import Chances, Floats, Occasions, Side, side

NOWHERE = (np.nan,) * 3
ORDINARY_MONTH = 6
LONG_IDLE = timedelta(days=4 * 365 + 1)
MIRRORED = [("p_home", "p_away"), ("expected_home_goals", "expected_away_goals")]


class Match(NamedTuple):
    """The `host` is one of the two teams, or None. `kind` is the tournament's class."""

    home: str
    away: str
    host: str | None
    kind: str
    place: Place | None = None
    day: date | None = None
    tournament: str = ""

    @property
    def sides(self) -> tuple[str, str]:
        """With any host first, as the systems take them."""
        return (self.away, self.home) if self.host == self.away else (self.home, self.away)


@dataclass(frozen=True)
class Predictor:
    """One system's estimate. Each of its `columns` has a value for each of the `teams`."""

    system: str
    model: str
    settings: Any
    parameters: Mapping[str, float]
    teams: Sequence[str]
    columns: Mapping[str, Floats]
    confederations: Mapping[str, str | None]
    last_match_date: date
    last_played: Mapping[str, date] = field(default_factory=dict)

    @classmethod
    def published(cls, db: Database, system: str) -> "Predictor":
        found = fetch(db, "forecasting/system.sql", system=system)[1]
        columns: dict[str, dict[str, float]] = defaultdict(dict)
        for row in fetch(db, "forecasting/team_parameters.sql", system=system)[1]:
            columns[row["parameter"]] = dict(zip(row["teams"], row["numbers"], strict=True))
        if not (found and columns):
            raise PitchrankError(f"{system} has no ratings to forecast from. Run `pitchrank run`.")
        teams = list(columns["rating"])
        return cls(
            system,
            found[0]["model"],
            SimpleNamespace(**goals.as_stored(found[0]["model"], json.loads(found[0]["settings"]))),
            db.mapping("forecasting/parameters.sql", system=system),
            teams,
            {name: np.array([of[team] for team in teams], float) for name, of in columns.items()},
            db.mapping("forecasting/confederations.sql"),
            found[0]["last_match_date"],
            db.mapping("forecasting/last_played.sql"),
        )

    @property
    def knows_goals(self) -> bool:
        return self.model == "Goals"

    @property
    def basis(self) -> str:
        return f"By {self.system}, from the matches to {self.last_match_date}."

    def forecast(self, matches: Sequence[Match]) -> Chances:
        """The columns of `RatingSystem.forecast`."""
        home, away, occasions = self._hosts_first(matches)
        rules, known = self.settings, self.parameters
        if self.knows_goals:
            chances = goals.forecast(rules, known, home, away, occasions)
        elif self.model == "Elo":
            hosted = occasions.hosted
            chances = results.elo(known, home, away, hosted, rules.start, rules.newcomer_deficit)
        elif self.model == "Performance":
            chances = results.performance(known, home, away, occasions.hosted)
        else:
            chances = self._by_its_class(matches)
        turned = [row for row, match in enumerate(matches) if match.host == match.away]
        for one, other in MIRRORED:
            if one in chances:
                first, second = chances[one], chances[other]
                first[turned], second[turned] = second[turned], first[turned]
        for scores in (chances[name] for name in chances if name.startswith("score_")):
            scores[turned] = ["-".join(score.split("-")[::-1]) for score in scores[turned]]
        return chances

    def log_rates(self, matches: Sequence[Match]) -> tuple[goals.Fixtures, Floats, Floats]:
        """As `goals.log_rates`, with the gap in favour of the first-named side."""
        if not self.knows_goals:
            raise PitchrankError(
                f"{self.system} does not forecast goals, which extra time and scores need. "
                "Leave out --system."
            )
        inputs = self._hosts_first(matches)
        fixtures, level, gap = goals.log_rates(self.settings, self.parameters, *inputs)
        return fixtures, level, np.where([m.host == m.away for m in matches], -gap, gap)

    def strangers(self, teams: Iterable[str]) -> list[str]:
        """A note on each of the teams that has no rating, or has not played for years."""
        notes = []
        for team in sorted(set(teams)):
            last = self.last_played.get(team, date.max)
            if team not in self.teams:
                notes.append(f"{team} has no rating, and counts as a newcomer.")
            elif self.last_match_date - last > LONG_IDLE:
                notes.append(f"{team} last played on {last}, so its rating says little.")
        return notes

    def _by_its_class(self, matches: Sequence[Match]) -> Chances:
        """The slow way, for a system that has no arithmetic in `ratings/chances/`."""
        import pandas as pd

        from pitchrank.ratings import catalogue
        from pitchrank.ratings.system import Estimate

        system = catalogue.from_settings(self.model, vars(self.settings))
        fixtures = pd.DataFrame([m.sides for m in matches], columns=["home_team", "away_team"])
        fixtures = fixtures.assign(
            match_date=pd.to_datetime([m.day or self.last_match_date for m in matches]),
            tournament=[m.tournament for m in matches],
            tournament_class=[m.kind for m in matches],
            city=[m.place.city if m.place else "" for m in matches],
            country=[m.place.country if m.place else "" for m in matches],
            neutral=np.array([m.host is None for m in matches], bool),
            home_confederation=fixtures["home_team"].map(self.confederations).fillna(""),
            away_confederation=fixtures["away_team"].map(self.confederations).fillna(""),
        )
        estimate = Estimate(pd.DataFrame(self.columns, self.teams), dict(self.parameters))
        forecasts = system.forecast(estimate, fixtures)
        return {name: values.to_numpy(copy=True) for name, values in forecasts.items()}

    def _hosts_first(self, matches: Sequence[Match]) -> tuple[Side, Side, Occasions]:
        rows, belongs = {team: row for row, team in enumerate(self.teams)}, self.confederations.get
        numbers = np.array([rows.get(team, -1) for m in matches for team in m.sides], np.intp)
        occasions = Occasions(
            hosted=np.array([m.host is not None for m in matches], bool),
            kind=np.array([m.kind for m in matches], str),
            month=np.array([m.day.month if m.day else ORDINARY_MONTH for m in matches], int),
            local=np.array([belongs(m.home) == belongs(m.away) for m in matches], bool),
            places=np.array(
                [m.place.position if m.place else NOWHERE for m in matches], float
            ).reshape(-1, 3),
        )
        return side(self.columns, numbers[::2]), side(self.columns, numbers[1::2]), occasions
