"""How FIFA weighs a match, and which release counts it. The facts are in fifa/rules.toml."""

import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import Any, NamedTuple

from pitchrank.ratings import wwr
from pitchrank.resources import PACKAGE

FINALS = ("world_cup", "continental_final")
DAYS_BETWEEN_EDITIONS = 60
Fact = Mapping[str, Any]


class FifaMatch(NamedTuple):
    """A row of `matches`. A fixture leaves out the result."""

    match_date: date
    home_team: str
    away_team: str
    tournament: str
    tournament_class: str
    neutral: bool
    home_confederation: str | None = None
    home_score: int = 0
    away_score: int = 0
    shootout_winner: str | None = None

    @property
    def meeting(self) -> tuple[date, frozenset[str]]:
        """The day and the teams, whichever is at home."""
        return self.match_date, frozenset((self.home_team, self.away_team))


class Terms(NamedTuple):
    """What a match is played for. In a `knockout` round nobody loses points."""

    stage: str
    importance: float
    knockout: bool = False


@dataclass(frozen=True)
class Rules:
    """One dataset's table in the file, which explains each field."""

    since: date
    stages: Mapping[str, Terms]
    closes_days_before: int
    follows_window_days: int
    windows: Iterable[Fact] = ()
    formats: Iterable[Fact] = ()
    rounds: Iterable[Fact] = ()
    overturned: Iterable[Fact] = ()

    def terms(self, matches: Iterable[FifaMatch]) -> Iterator[Terms]:
        """The terms of each match, in order of date. They never depend on a later one.

        A round of a final tournament is told by its teams' earlier matches there, so give those.
        """
        editions: dict[str, tuple[date, Counter[str]]] = {}
        by_month = defaultdict(list)
        for window in self.windows:
            for day in (window["from"], window["to"]):
                by_month[day.year, day.month].append(window)
        for match in matches:
            if named := next((each for each in self.rounds if _covers(each, match)), None):
                yield self.stages[named["stage"]]
            elif match.tournament_class in FINALS and self.formats:
                last, played = editions.get(match.tournament, (date.min, Counter()))
                if (match.match_date - last).days > DAYS_BETWEEN_EDITIONS:
                    played = Counter()
                played.update((match.home_team, match.away_team))
                editions[match.tournament] = match.match_date, played
                yield self._round(match, max(played[match.home_team], played[match.away_team]))
            elif match.tournament_class in self.stages and match.tournament_class != "friendly":
                yield self.stages[match.tournament_class]
            else:
                windows = by_month.get((match.match_date.year, match.match_date.month), ())
                in_window = any(_covers(window, match) for window in windows)
                yield self.stages["window_friendly" if in_window else "friendly"]

    def overturning(self, match: FifaMatch) -> tuple[FifaMatch, FifaMatch] | None:
        """For an overturned match: as it was played, and as it was awarded, dated by the ruling."""
        sides = match.home_team, match.away_team
        for ruling in self.overturned:
            if ruling["match_date"] == match.match_date and set(ruling["teams"]) == set(sides):
                home, away = map(ruling["teams"].index, sides)
                played, awarded = (
                    match._replace(home_score=score[home], away_score=score[away])
                    for score in (ruling["played"], ruling["awarded"])
                )
                return played, awarded._replace(match_date=ruling["decided"])
        return None

    def last_day(self, release_date: date) -> date:
        """The last day whose matches a release counts. Later ones wait for the next."""
        eve = release_date - timedelta(days=1)
        ends = [window["to"] for window in self.windows if window["to"] <= eve]
        if ends and (release_date - max(ends)).days <= self.follows_window_days:
            # The window's last evening in the Americas is the next day elsewhere.
            return min(eve, max(ends) + timedelta(days=1))
        return release_date - timedelta(days=self.closes_days_before)

    def _round(self, match: FifaMatch, number: int) -> Terms:
        shape = next(each for each in self.formats if _covers(each, match))
        beyond_group = number - shape["group_matches"]
        if beyond_group <= 0:
            return self.stages[f"{match.tournament_class}_group"]
        is_early = beyond_group <= shape["early_rounds"]
        return self.stages[f"{match.tournament_class}_{'early' if is_early else 'late'}_knockout"]


def _covers(fact: Fact, match: FifaMatch) -> bool:
    """Whether the match meets every condition that the fact sets."""
    return (
        fact.get("from", date.min) <= match.match_date <= fact.get("to", date.max)
        and ("tournaments" not in fact or match.tournament in fact["tournaments"])
        and ("years" not in fact or match.match_date.year in fact["years"])
        and ("months" not in fact or match.match_date.month in fact["months"])
        and ("teams" not in fact or match.home_team in fact["teams"])
        and ("hosts" not in fact or match.home_confederation in fact["hosts"])
    )


@cache
def rules_of(dataset: str) -> Rules:
    table = tomllib.loads((PACKAGE / "fifa" / "rules.toml").read_text("utf-8"))[dataset]
    stages = table.pop("stages", None) or {
        name: {"importance": k}
        for name, k in {**wwr.K_BY_CLASS, "friendly": wwr.FRIENDLY_K}.items()
    }
    return Rules(stages={name: Terms(name, **terms) for name, terms in stages.items()}, **table)
