"""The FIFA points at stake in an announced match, or in any that a user describes."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from pitchrank.database import Database
from pitchrank.fifa import coming
from pitchrank.fifa.coming import Start
from pitchrank.fifa.points import FORMULAS, Stakes
from pitchrank.fifa.rules import Terms, rules_of
from pitchrank.forecasts import fixtures
from pitchrank.forecasts.predictor import Match
from pitchrank.query.listing import Listing, Row
from pitchrank.tournaments.strengths import SYSTEM, newest_snapshot

POINTS = [f"{side}_{outcome}_points" for side in ("home", "away") for outcome in Stakes._fields]
STAKES = ["importance", *POINTS]
FIXTURE = ["match_date", "home_team", "away_team"]
GOALS = ["expected_home_goals", "expected_away_goals"]


def of_fixtures(
    db: Database, dataset: str, team: str | None = None, system: str | None = None
) -> Listing:
    """The announced matches, with their chances and their stakes."""
    found = with_stakes(db, dataset, fixtures.listing(db, team, system), is_whole=not team)
    hidden = ["host", "tournament_class", *fixtures.LAST]
    columns = [*(name for name in found.columns if name not in hidden), *fixtures.LAST]
    rows = [{name: row[name] for name in columns} for row in found.rows]
    notes = list(found.notes)
    if any(row["importance"] for row in rows):
        notes.insert(1, "FIFA points are what that side gets for a win, a draw and a loss.")
    return replace(found, columns=columns, rows=rows, notes=notes)


def to_publish(db: Database, dataset: str) -> list[Row]:
    """Of the announced matches, those that FIFA will count. A home need not have `goals`."""
    rows, matches = fixtures.announced(db)
    rows = [
        row | dict.fromkeys(GOALS) | {"host": m.host} for row, m in zip(rows, matches, strict=True)
    ]
    if rows and FORMULAS[dataset].counts_goals and newest_snapshot(db):
        rows = fixtures.listing(db, system=SYSTEM).rows
    found = with_stakes(db, dataset, Listing([], rows), is_whole=True)
    return [row for row in found.rows if row["importance"]]


def with_stakes(db: Database, dataset: str, forecasts: Listing, is_whole: bool = False) -> Listing:
    """The forecasts with `STAKES` added, which are empty where FIFA has no points for a side.

    A match with a date takes its place among the announced ones, unless the list `is_whole`.
    """
    start, rows = Start.published(db), [row | dict.fromkeys(STAKES) for row in forecasts.rows]
    decided = [row for row in rows if row["tournament_class"]]
    for row, terms in zip(decided, _terms(db, dataset, decided, is_whole), strict=True):
        if start.counts(match := _match(row)):
            row |= at_stake(dataset, start, match, terms, row)
    return replace(forecasts, columns=[*forecasts.columns, *STAKES], rows=rows)


def at_stake(dataset: str, start: Start, match: Match, terms: Terms, forecast: Row) -> Row:
    """`STAKES` for one match. Here as in the forecast, "home" is the first-named side."""
    formula, played = FORMULAS[dataset], coming.fifa_match(match, date.min, {})
    step = -1 if match.host == match.away else 1
    own, other = [forecast[name] for name in GOALS][::step]
    goals = None if own is None else (own, other)
    home, away = formula.at_stake(played, terms, start.table, goals)[::step]
    importance = formula.importance(played, terms, start.table)
    return dict(zip(STAKES, (importance, *home, *away), strict=True))


def _match(row: Row) -> Match:
    sides = row["home_team"], row["away_team"], row["host"]
    return Match(*sides, row["tournament_class"], None, row["match_date"], row["tournament"])


def _terms(db: Database, dataset: str, rows: Sequence[Row], is_whole: bool) -> list[Terms]:
    rules = rules_of(dataset)
    knockout = [row.get("p_home_through") is not None for row in rows]
    asked = [
        coming.dated(rules, _match(row), row.get("month_only", False))._replace(knockout=is_so)
        for row, is_so in zip(rows, knockout, strict=True)
        if row["match_date"]
    ]
    others = coming.without(coming.announced(db, rules), asked) if asked and not is_whole else []
    found = iter(coming.terms_of(db, rules, [*asked, *others]))
    return [
        next(found) if row["match_date"] else rules.usual_terms(row["tournament_class"], is_so)
        for row, is_so in zip(rows, knockout, strict=True)
    ]
