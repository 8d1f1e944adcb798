"""The matches that FIFA has yet to count, what each is played for, and the points before them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.fifa.listings import NO_RELEASE
from pitchrank.fifa.points import FifaStanding
from pitchrank.fifa.releases import ranks_by
from pitchrank.fifa.rules import FifaMatch, Rules, Terms
from pitchrank.forecasts import fixtures
from pitchrank.forecasts.predictor import Match
from pitchrank.query.connection import fetch

LONGEST_EDITION = timedelta(days=365)


@dataclass(frozen=True)
class Start:
    """FIFA's table as it stands: its `release`, moved by the `match_count` matches since."""

    table: dict[str, FifaStanding]
    release: date = date.min
    match_count: int = 0

    @classmethod
    def published(cls, db: Database) -> "Start":
        """The table is empty if there is no release to start from."""
        rows = fetch(db, "fifa/table.sql")[1]
        table = {row["team"]: FifaStanding(row["points"], row["rank"]) for row in rows}
        played = sum(row["matches_played"] for row in rows) // 2
        return cls(table, rows[0]["previous_release_date"], played) if rows else cls(table)

    @classmethod
    def required(cls, db: Database) -> "Start":
        if not (start := cls.published(db)).table:
            raise PitchrankError(NO_RELEASE)
        return start

    def ranks(self) -> dict[str, int]:
        return ranks_by({team: own.points for team, own in self.table.items()})

    def closed(self, rules: Rules) -> date:
        """The last day whose matches the release has counted, whether or not we have them."""
        return rules.last_day(self.release)

    def counts(self, match: Match) -> bool:
        return match.home in self.table and match.away in self.table


class Coming(NamedTuple):
    """A match to come, on its `day`. A user may say that it is a `knockout`, or give its `score`.

    The score is the first-named side's goals, the other's, and `on_penalties` as for a formula.
    """

    match: Match
    day: date
    month_only: bool = False
    knockout: bool = False
    score: tuple[int, int, int] | None = None

    def is_same(self, other: "Coming") -> bool:
        """Whether two lists mean one match. Sources differ by a day, and on who is at home."""
        if {self.match.home, self.match.away} != {other.match.home, other.match.away}:
            return False
        if self.month_only or other.month_only:
            hosts = {self.match.host, other.match.host} - {None}
            return len(hosts) < 2 and self.day.replace(day=1) == other.day.replace(day=1)
        return abs(self.day - other.day).days <= 1

    def for_fifa(self, confederations: Mapping[str, str | None]) -> FifaMatch:
        """With any host first, and its score to match."""
        match = fifa_match(self.match, self.day, confederations)
        if not self.score:
            return match
        named = self.match.home, self.match.away
        goals = dict(zip(named, self.score, strict=False))
        return match._replace(
            home_score=goals[match.home_team],
            away_score=goals[match.away_team],
            shootout_winner={1: named[0], -1: named[1]}.get(self.score[2]),
        )


def dated(rules: Rules, match: Match, month_only: bool = False) -> Coming:
    day = match.day or date.min
    return Coming(match, rules.likely_day(day) if month_only else day, month_only)


def announced(db: Database, rules: Rules) -> list[Coming]:
    rows, matches = fixtures.announced(db)
    return [dated(rules, m, row["month_only"]) for row, m in zip(rows, matches, strict=True)]


def without(known: Sequence[Coming], replacements: Sequence[Coming]) -> list[Coming]:
    """The known matches, less one for each replacement that means the same match."""
    waiting: dict[frozenset[str], list[Coming]] = {}
    for each in replacements:
        waiting.setdefault(frozenset(each.match.sides), []).append(each)
    kept = []
    for each in known:
        rivals = waiting.get(frozenset(each.match.sides), [])
        if same := next(filter(each.is_same, rivals), None):
            rivals.remove(same)
        else:
            kept.append(each)
    return kept


def fifa_match(match: Match, day: date, confederations: Mapping[str, str | None]) -> FifaMatch:
    """With any host first. A Nations League with no name is that of the teams' confederation."""
    confederation, name = confederations.get(match.sides[0]), match.tournament
    if name == "nations_league":
        name = f"{confederation} Nations League"
    return FifaMatch(day, *match.sides, name, match.kind, match.host is None, confederation)


def terms_of(
    db: Database, rules: Rules, coming: Sequence[Coming], known_until: date = date.max
) -> list[Terms]:
    """Each match's terms, after the others and the matches that were played by a day."""
    if not coming:
        return []
    confederations = db.mapping("forecasting/confederations.sql")
    matches = [each.for_fifa(confederations) for each in coming]
    meetings, first = {match.meeting for match in matches}, min(each.day for each in coming)
    since = max(first, rules.since) - LONGEST_EDITION
    rows = db.run("fifa/recent_rounds.sql", since=since, until=known_until).fetchall()
    matches += [match for row in rows if (match := FifaMatch(*row)).meeting not in meetings]
    order = sorted(range(len(matches)), key=lambda at: matches[at][:3])
    terms = dict(zip(order, rules.terms(matches[at] for at in order), strict=True))
    return [_as_asked(rules, each, terms[at]) for at, each in enumerate(coming)]


def _as_asked(rules: Rules, coming: Coming, terms: Terms) -> Terms:
    """A knock-out match is no group match, even if the list has none of the group's."""
    is_mistaken = coming.knockout and terms == rules.usual_terms(coming.match.kind)
    return rules.usual_terms(coming.match.kind, knockout=True) if is_mistaken else terms
