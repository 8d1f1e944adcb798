"""How FIFA weighs a match, and which release counts it. The facts are in fifa/rules.toml."""

import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, cached_property
from typing import Any, NamedTuple

from pitchrank.fifa.leagues import Groups
from pitchrank.ratings import wwr
from pitchrank.resources import PACKAGE

FINALS = ("world_cup", "continental_final")
DAYS_BETWEEN_EDITIONS = 60
CYCLE = timedelta(weeks=209)
"""Four years, to the same day of the week."""
FURTHER_CYCLES = 3
QUARTER_FINALS = 4
FIRST_MONTH_OF_SEASON = 7
LEAST_BETWEEN_RELEASES = timedelta(weeks=4)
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
    release_months: Iterable[int] = ()
    windows: Iterable[Fact] = ()
    formats: Iterable[Fact] = ()
    rounds: Iterable[Fact] = ()
    overturned: Iterable[Fact] = ()

    def terms(self, matches: Iterable[FifaMatch]) -> Iterator[Terms]:
        """The terms of each match, in order of date. They never depend on a later one.

        A round of a final tournament or a Nations League is told by that edition's earlier
        matches, so give those.
        """
        editions: dict[str, tuple[date, Counter[str]]] = {}
        leagues: dict[tuple[str, int], Groups] = defaultdict(Groups)
        for match in matches:
            day, sides = match.match_date, (match.home_team, match.away_team)
            season = match.tournament, day.year - (day.month < FIRST_MONTH_OF_SEASON)
            named = (
                each
                for each in self._rounds_of.get(match.tournament, ())
                if _covers(each, match)
                and ("tie" not in each or leagues[season].is_tie(each["tie"], sides))
            )
            if found := next(named, None):
                yield self.stages[found["stage"]]
            elif match.tournament_class in FINALS and self.formats:
                last, played = editions.get(match.tournament, (date.min, Counter()))
                if (match.match_date - last).days > DAYS_BETWEEN_EDITIONS:
                    played = Counter()
                played.update((match.home_team, match.away_team))
                editions[match.tournament] = match.match_date, played
                yield self._round(match, max(played[match.home_team], played[match.away_team]))
            elif match.tournament_class in self.stages and match.tournament_class != "friendly":
                if (
                    match.tournament_class == "nations_league"
                    and day.month >= FIRST_MONTH_OF_SEASON
                ):
                    leagues[season].add(sides, (match.home_score, match.away_score))
                yield self.stages[match.tournament_class]
            else:
                windows = self._by_month.get((day.year, day.month), ())
                in_window = any(_covers(window, match) for window in windows)
                yield self.stages["window_friendly" if in_window else "friendly"]

    def usual_terms(self, kind: str, knockout: bool = False) -> Terms:
        """For a match of a tournament's class, when nothing says on what day or in what round."""
        rounds = ("early_knockout", "finals") if knockout else ("group",)
        own = [] if kind == "friendly" else [*(f"{kind}_{each}" for each in rounds), kind]
        names = (name for name in (*own, "window_friendly", "friendly") if name in self.stages)
        return self.stages[next(names)]

    def group_terms(self, match: FifaMatch) -> Terms:
        """For a match that a tournament's file puts in a group."""
        kind = match.tournament_class
        return self.usual_terms(kind) if kind == "nations_league" else next(self.terms([match]))

    def round_terms(self, match: FifaMatch, ties: int, legs: int, leads_on: bool) -> Terms:
        """For a match in a file's round of so many ties, whose winners may play on."""
        kind, terms = match.tournament_class, next(self.terms([match]))
        stage = ""
        if kind in FINALS:
            stage = "early_knockout" if ties > QUARTER_FINALS else "late_knockout"
        elif kind == "nations_league":
            stage = "finals" if legs == 1 else "play_off" if leads_on else ""
        is_named = terms != self.usual_terms(kind)
        return terms if is_named else self.stages.get(f"{kind}_{stage}", terms)

    def likely_day(self, month_end: date) -> date:
        """For a fixture of which only the month is known: the last day of a window in it."""
        windows = self._by_month.get((month_end.year, month_end.month), ())
        return min(month_end, max((each["to"] for each in windows), default=month_end))

    def window_from(self, day: date) -> tuple[date, date] | None:
        """The first and last day of the first window that has not ended before this day."""
        spans = ((each["from"], each["to"]) for each in self.windows if each["to"] >= day)
        return min(spans, default=None)

    def next_release(self, last_release: date, today: date) -> date:
        """When the release after this one is to be expected. FIFA names no day far ahead."""
        awaited_since = today - timedelta(days=self.follows_window_days)
        if window := self.window_from(max(last_release, awaited_since)):
            return window[1] + timedelta(days=1)
        earliest = max(today, last_release + LEAST_BETWEEN_RELEASES)
        years, months = (earliest.year, earliest.year + 1), self.release_months or range(1, 13)
        days = (date(year, month, 15) for year in years for month in months)
        return next(day for day in days if day >= earliest)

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

    @cached_property
    def _rounds_of(self) -> dict[str, list[Fact]]:
        names = {name for each in self.rounds for name in each["tournaments"]}
        return {name: [r for r in self.rounds if name in r["tournaments"]] for name in names}

    @cached_property
    def _by_month(self) -> dict[tuple[int, int], list[Fact]]:
        windows = defaultdict(list)
        for window in self.windows:
            for day in (window["from"], window["to"]):
                windows[day.year, day.month].append(window)
        return dict(windows)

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
        and ("cycle_years" not in fact or match.match_date.year % 4 in fact["cycle_years"])
        and ("months" not in fact or match.match_date.month in fact["months"])
        and ("teams" not in fact or match.home_team in fact["teams"])
        and ("hosts" not in fact or match.home_confederation in fact["hosts"])
    )


def _continued(windows: list[Fact]) -> list[Fact]:
    """Beyond the calendar that FIFA has published, its last four years are taken to repeat."""
    last = [each for each in windows if each["from"] > windows[-1]["to"] - CYCLE]
    later = (
        {end: each[end] + cycles * CYCLE for end in ("from", "to")}
        for cycles in range(1, FURTHER_CYCLES + 1)
        for each in last
    )
    return [*windows, *later]


@cache
def rules_of(dataset: str) -> Rules:
    table = tomllib.loads((PACKAGE / "fifa" / "rules.toml").read_text("utf-8"))[dataset]
    stages = table.pop("stages", None) or {
        name: {"importance": k}
        for name, k in {**wwr.K_BY_CLASS, "friendly": wwr.FRIENDLY_K}.items()
    }
    table["windows"] = _continued(table.get("windows", []))
    return Rules(stages={name: Terms(name, **terms) for name, terms in stages.items()}, **table)
