"""The columns of a match, and what makes two rows the same match."""

from datetime import UTC, date, datetime, timedelta
from typing import Any

import pandas as pd

from pitchrank.sources.tables import by_value

MATCH_TYPES = {
    "match_date": "datetime64[us]",
    "home_team": "str",
    "away_team": "str",
    "home_score": "int64",
    "away_score": "int64",
    "tournament": "str",
    "city": "str",
    "country": "str",
    "neutral": "bool",
}
RESULT_COLUMNS = list(MATCH_TYPES)
# What the files beside the results add to a match, each with its value where they say nothing.
EXTRAS = {"shootout_winner": "", "awarded": False}
MATCH_COLUMNS = [*RESULT_COLUMNS, *EXTRAS]
DETAILS = ["tournament", "city", "country"]
HEADINGS = {"match_date": ["date", "match_date"]}
FIXTURE_COLUMNS = [column for column in RESULT_COLUMNS if not column.endswith("_score")]
SIDES = ["home_team", "away_team"]

# Columns of `with_pair`, which stay the same when home and away are swapped.
PAIR = ["first_team", "second_team"]
GOALS = ["first_goals", "second_goals"]
MEETING = ["match_date", *PAIR]

ONE_DAY = pd.Timedelta(days=1)


def with_pair(rows: pd.DataFrame) -> pd.DataFrame:
    """Add the two teams in alphabetical order, and their goals if the rows have scores."""
    in_order = rows["home_team"] <= rows["away_team"]
    added: dict[str, pd.Series] = {}
    for (first, second), side in ((PAIR, "team"), (GOALS, "score")):
        if f"home_{side}" in rows:
            home, away = rows[f"home_{side}"], rows[f"away_{side}"]
            added |= {first: home.where(in_order, away), second: away.where(in_order, home)}
    return rows.assign(**added)


def as_matches(rows: pd.DataFrame) -> pd.DataFrame:
    """The `MATCH_COLUMNS` of stored or assembled rows, in the types that a download has."""
    types = MATCH_TYPES | {column: type(absent) for column, absent in EXTRAS.items()}
    matches = rows.reindex(columns=MATCH_COLUMNS).astype(dict.fromkeys(EXTRAS, object))
    return matches.fillna(EXTRAS).astype(types)


def in_words(match: Any) -> str:
    """A match or a fixture, given its columns by name, as messages name it."""
    scores = match.get("home_score"), match.get("away_score")
    score = "v" if pd.isna(scores[0]) else "{:.0f}-{:.0f}".format(*scores)
    return f"{match['home_team']} {score} {match['away_team']} of {match['match_date']:%F}"


def teams_in(rows: pd.DataFrame) -> set[str]:
    return {team for side in SIDES for team in rows[side].unique().tolist()}


def renamed(rows: pd.DataFrame, names: dict[str, str]) -> pd.DataFrame:
    if not names:
        return rows
    columns = rows.columns.intersection([*SIDES, "shootout_winner"])
    return rows.assign(
        **{c: by_value(rows[c], lambda team: names.get(team, team)) for c in columns}
    )


def days_ahead(dates: pd.Series, now: datetime) -> pd.Series:
    """How far each date is beyond the latest one on Earth, which is at UTC+14."""
    today = (now.astimezone(UTC) + timedelta(hours=14)).date()
    return (dates - pd.Timestamp(today)).dt.days


def first_due(rows: pd.DataFrame) -> date | None:
    """When the first of the rows that are `days_ahead` stops being so, in UTC.

    A date first arrives, at UTC+14, on the day before it does in UTC.
    """
    early = rows.loc[rows["days_ahead"] > 0, "match_date"]
    return early.min().date() - timedelta(days=1) if len(early) else None
