"""Forecasts for matches that a user describes."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.forecasts import knockouts
from pitchrank.forecasts.directory import Directory
from pitchrank.forecasts.predictor import Match, Predictor
from pitchrank.query.connection import fetch, find_system
from pitchrank.query.listing import Listing, Row
from pitchrank.ratings.chances.occasions import OUTCOMES
from pitchrank.ratings.chances.scorelines import grid

USUAL_TOURNAMENT = ("FIFA World Cup qualification", "world_qualifier")
LEAST_LISTED = 1e-9
FORECAST = [
    *OUTCOMES,
    "expected_home_goals",
    "expected_away_goals",
    *(f"{prefix}score_{place}" for place in (1, 2, 3) for prefix in ("", "p_")),
]
SETTING = [
    *("last_match_date", "match_date", "tournament", "city", "country", "host"),
    "tournament_class",
]
COLUMNS = ["system", "home_team", "away_team", "neutral", *FORECAST, *SETTING]


class Question(NamedTuple):
    """A match in the user's words. Unless `neutral` says, the venue decides who is at home."""

    home: str
    away: str
    neutral: bool | None = None
    venue: str | None = None
    tournament: str | None = None
    day: date | None = None
    knockout: bool = False


def understood(asked: Question, directory: Directory) -> Match:
    home, away = directory.team(asked.home), directory.team(asked.away)
    if home == away:
        raise PitchrankError(f"Both names mean {home}. Give two different teams.")
    name, kind = directory.tournament(asked.tournament) if asked.tournament else USUAL_TOURNAMENT
    place = directory.place(asked.venue, (home, away)) if asked.venue else None
    if asked.neutral is None and place:
        host = place.team if place.team in (home, away) else None
    else:
        host = None if asked.neutral else home
    return Match(home, away, host, kind, place, asked.day, name)


def answers(predictor: Predictor, matches: Sequence[Match], knockout: Sequence[bool]) -> Listing:
    """A row for each match. Those that `knockout` marks say who goes through too."""
    forecast = predictor.forecast(matches)
    columns = {name: [None] * len(matches) for name in FORECAST}
    columns |= {name: values.tolist() for name, values in forecast.items()}
    late = {}
    if any(knockout):
        fixtures, level, gap = predictor.log_rates(matches)
        late = knockouts.chances(*fixtures.scoring(level, gap))
    columns |= {
        name: np.where(knockout, values.astype(object), None).tolist()  # type: ignore[call-overload]
        for name, values in late.items()
    }
    names = [*COLUMNS, *late]
    rows = [
        _row(predictor, match, values, names)
        for match, values in zip(matches, zip(*columns.values(), strict=True), strict=True)
    ]
    strangers = predictor.strangers(team for match in matches for team in match.sides)
    return Listing(names, rows, notes=[predictor.basis, *strangers])


def one(db: Database, asked: Question, system: str | None = None) -> Listing:
    predictor, match = _prepared(db, asked, system)
    found = answers(predictor, [match], [asked.knockout])
    notes = list(found.notes)
    if not (asked.venue or asked.tournament):
        _, meetings = fetch(db, "forecasting/next_meeting.sql", home=match.home, away=match.away)
        notes += [
            f"This is for a qualifier. For their match of {row['due']}, see `pitchrank fixtures`."
            for row in meetings
        ]
    return Listing(found.columns, found.rows, _title(match, asked), notes)


def scores(db: Database, asked: Question, system: str | None = None) -> Listing:
    """A row for each score, the likeliest first."""
    predictor, match = _prepared(db, asked, system)
    fixtures, level, gap = predictor.log_rates([match])
    [own], [other], [draw_boost], overdispersion = fixtures.scoring(level, gap)
    chances = grid(own, other, draw_boost, overdispersion)
    columns = ["home_team", "away_team", "home_score", "away_score", "chance"]
    rows = [
        dict(zip(columns, (match.home, match.away, *score, float(chances[*score])), strict=True))
        for score in np.argwhere(chances >= LEAST_LISTED).tolist()
    ]
    return Listing(columns, sorted(rows, key=lambda row: -row["chance"]), _title(match, asked))


def _prepared(db: Database, asked: Question, system: str | None) -> tuple[Predictor, Match]:
    match = understood(asked, Directory(db))
    return Predictor.published(db, find_system(db, system).name), match


def _row(predictor: Predictor, match: Match, values: Sequence[object], names: list[str]) -> Row:
    city, country = match.place[:2] if match.place else (None, None)
    sides = predictor.system, match.home, match.away, match.host is None
    when = predictor.last_match_date, match.day
    setting = *when, match.tournament, city, country, match.host, match.kind
    count = len(FORECAST)
    return dict(zip(names, (*sides, *values[:count], *setting, *values[count:]), strict=True))


def _title(match: Match, asked: Question) -> str:
    ground = f"with {match.host} at home" if match.host else "on neutral ground"
    place = f" in {match.place}" if match.place else ""
    tournament = f" ({match.tournament})" if asked.tournament else ""
    return f"{match.home} against {match.away}, {ground}{place}{tournament}"
