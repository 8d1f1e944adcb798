"""The announced matches, with their chances and the FIFA points at stake."""

from collections.abc import Iterator, Sequence

from pitchrank import clock
from pitchrank.database import Database
from pitchrank.fifa import rules
from pitchrank.fifa.points import FORMULAS, FifaStanding, Stakes
from pitchrank.forecasts.directory import Place
from pitchrank.forecasts.predictions import answers
from pitchrank.forecasts.predictor import Match, Predictor
from pitchrank.query.connection import fetch, find_system, find_team
from pitchrank.query.listing import Listing, Row
from pitchrank.ratings.chances.occasions import PLACE

FIRST = ["match_date", "home_team", "away_team", "tournament", "city", "country", "neutral"]
POINTS = [f"{side}_{outcome}_points" for side in ("home", "away") for outcome in Stakes._fields]
STAKES = ["importance", *POINTS]
HOW_TO_ADD = "To announce one, add a row with no score to edits.csv, and run `pitchrank run`."


def announced(
    db: Database, dataset: str, team: str | None = None, system: str | None = None
) -> Listing:
    team = team and find_team(db, team)
    fixtures = fetch(db, "forecasting/fixtures.sql")[1]
    predictor = Predictor.published(db, find_system(db, system).name)
    found = answers(predictor, list(map(_match, fixtures)), [False] * len(fixtures))
    rest = [name for name in found.columns if name not in [*FIRST, "host"]]
    columns = [*FIRST, *rest, *STAKES, "month_only", "source"]
    at_stake = _stakes(db, dataset, fixtures, found.rows)
    rows = [
        {name: (fixture | row | stakes)[name] for name in columns}
        for fixture, row, stakes in zip(fixtures, found.rows, at_stake, strict=True)
        if not team or team in (row["home_team"], row["away_team"])
    ]
    if not rows:
        whose = f" of {team}" if team else ""
        return Listing(columns, rows, notes=[f"No fixture{whose} is announced. {HOW_TO_ADD}"])
    notes = list(found.notes)
    if any(row["importance"] for row in rows):
        notes.append("FIFA points are what that side gets for a win, a draw and a loss.")
    if count := sum(row["month_only"] for row in rows):
        notes.append(f"For {count:,} of them, only the month is known.")
    if any(row["match_date"] < clock.today() for row in rows):
        notes.append("One whose day has passed is waiting for its result.")
    return Listing(columns, rows, f"Fixtures of {team}" if team else "Fixtures", notes)


def _match(row: Row) -> Match:
    return Match(
        row["home_team"],
        row["away_team"],
        None if row["neutral"] else row["home_team"],
        row["tournament_class"],
        Place(row["city"], row["country"], None, tuple(row[name] for name in PLACE)),
        row["match_date"],
        row["tournament"],
    )


def _stakes(
    db: Database, dataset: str, fixtures: Sequence[Row], forecasts: Sequence[Row]
) -> Iterator[Row]:
    """Empty where FIFA has no points for one of the sides."""
    standings = fetch(db, "forecasting/fifa_points.sql")[1]
    table = {row.pop("team"): FifaStanding(**row) for row in standings}
    # A round of a final tournament is told from its earlier matches.
    played = [rules.FifaMatch(**row) for row in fetch(db, "forecasting/recent_finals.sql")[1]]
    coming = [
        rules.FifaMatch(*(row[name] for name in rules.FifaMatch._fields[:7])) for row in fixtures
    ]
    in_order = sorted([*played, *coming], key=lambda match: match.match_date)
    terms = dict(zip(in_order, rules.rules_of(dataset).terms(in_order), strict=True))
    formula = FORMULAS[dataset]
    for match, forecast in zip(coming, forecasts, strict=True):
        if match.home_team not in table or match.away_team not in table:
            yield dict.fromkeys(STAKES)
            continue
        goals = forecast["expected_home_goals"], forecast["expected_away_goals"]
        home, away = formula.at_stake(match, terms[match], table, None if None in goals else goals)
        importance = formula.importance(match, terms[match], table)
        yield dict(zip(STAKES, (importance, *home, *away), strict=True))
