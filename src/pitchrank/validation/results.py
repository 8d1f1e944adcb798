"""Turn the results table into matches and fixtures, holding back the rows that are wrong."""

from collections.abc import Sequence
from datetime import datetime

import numpy as np
import pandas as pd

from pitchrank.sources import limits
from pitchrank.sources.dates import read_dates
from pitchrank.sources.raw import RawFile
from pitchrank.sources.tables import TextTable, read_table, refusal
from pitchrank.sources.values import read_booleans, read_numbers
from pitchrank.validation.matches import (
    FIXTURE_COLUMNS,
    GOALS,
    HEADINGS,
    MATCH_TYPES,
    MEETING,
    ONE_DAY,
    PAIR,
    RESULT_COLUMNS,
    SIDES,
    days_ahead,
    with_pair,
)
from pitchrank.validation.quarantine import DUPLICATE, REPEAT, Quarantine

MOST_GOALS = 40
# Before this, teams did replay a match the next day.
NO_REPLAYS_FROM = pd.Timestamp("1990-01-01")
HALF_WORDS = {"tr", "tru", "fa", "fal", "fals"}


def read_results(
    file: RawFile, now: datetime, also: Sequence[str] = (), optional: Sequence[str] = ()
) -> tuple[TextTable, pd.DataFrame]:
    """The table, and its rows as values by line number. The last two name further columns."""
    table = read_table(file, [*RESULT_COLUMNS, *also], HEADINGS, optional)
    _refuse_if_too_varied(table)
    cells = table.cells
    dates = read_dates(table, "match_date")
    played = (cells["home_score"] != "") | (cells["away_score"] != "")
    rows = cells.assign(
        match_date=dates,
        home_score=read_numbers(cells["home_score"], MOST_GOALS),
        away_score=read_numbers(cells["away_score"], MOST_GOALS),
        neutral=read_booleans(cells["neutral"]),
        played=played,
        days_ahead=days_ahead(dates, now).where(played),
    )
    if len(rows) and cells["neutral"].iloc[-1].lower() in HALF_WORDS:
        table.refuse_if_cut_at(rows.index[-1])
    return table, rows


def _refuse_if_too_varied(table: TextTable) -> None:
    cells = table.cells
    teams = pd.concat(cells.loc[cells["home_score"] != "", side] for side in SIDES)
    for what, names, most in (
        ("teams", teams, limits.MOST_TEAMS),
        ("tournaments", cells["tournament"], limits.MOST_TOURNAMENTS),
    ):
        if (count := names.drop_duplicates().str.lower().nunique()) > most:
            raise refusal(table.file, f"it has {count:,} {what} (limit {most:,})", limits.REMEDY)


def without_placeholders(rows: pd.DataFrame) -> pd.DataFrame:
    """A feed lists the later rounds of a tournament before it knows their teams."""
    return rows[rows["played"] | ((rows["home_team"] != "") & (rows["away_team"] != ""))]


def valid_rows(rows: pd.DataFrame, held: Quarantine) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The played rows and the fixtures that pass the results suite."""
    scores = rows[["home_score", "away_score"]]
    facts = pd.DataFrame(
        {
            "year": rows["match_date"].dt.year.fillna(0),
            "days_ahead": rows["days_ahead"],
            "teams_named": (rows["home_team"] != "").astype(int) + (rows["away_team"] != ""),
            "teams_differ": rows["home_team"] != rows["away_team"],
            "scores_given": scores.count(axis=1).where(rows["played"]),
            "lower_score": np.fmin(rows["home_score"], rows["away_score"]),
            "higher_score": np.fmax(rows["home_score"], rows["away_score"]),
            "score_fraction": (scores % 1).sum(axis=1),
            "neutral": rows["neutral"].where(rows["played"], 1),
        }
    )
    valid = rows.loc[held.sift(facts, "results").index]
    # A fixture whose venue is not yet known gives neither side the home advantage.
    fixtures = valid.loc[~valid["played"], FIXTURE_COLUMNS].fillna({"neutral": 1})
    return (
        valid.loc[valid["played"], RESULT_COLUMNS].astype(MATCH_TYPES),
        fixtures.astype({"neutral": bool}),
    )


def distinct_matches(played: pd.DataFrame, held: Quarantine) -> pd.DataFrame:
    """The matches in order of content, with their pair. Of duplicates, the first is kept."""
    matches = with_pair(played.sort_values(RESULT_COLUMNS))
    return held.hold(matches, matches.index[matches.duplicated(MEETING + GOALS)], DUPLICATE)


def repeats(matches: pd.DataFrame) -> pd.Series:
    """Whether each of the sorted matches has the teams, score and city of one the day before."""
    same = [matches[column] for column in (*PAIR, *GOALS)] + [matches["city"].str.lower()]
    return matches["match_date"].groupby(same, sort=False).diff() == ONE_DAY


def without_repeats(
    matches: pd.DataFrame, repeated: pd.DataFrame, held: Quarantine
) -> pd.DataFrame:
    """Keep the first listing of a match, with any shoot-out that was filed under the second."""
    late = repeated[repeated["match_date"] >= NO_REPLAYS_FROM]
    late, matches = matches.loc[late.index], held.hold(matches, late.index, REPEAT).copy()
    for _, row in late[late["shootout_winner"] != ""].iterrows():
        first = (matches[PAIR + GOALS] == row[PAIR + GOALS]).all(axis=1)
        first &= matches["match_date"] == row["match_date"] - ONE_DAY
        matches.loc[first, "shootout_winner"] = row["shootout_winner"]
    return matches


def distinct_fixtures(fixtures: pd.DataFrame, known_teams: set[str]) -> pd.DataFrame:
    """One row for each meeting of known teams. "Winner of group A" is not yet a team."""
    known = fixtures["home_team"].isin(known_teams) & fixtures["away_team"].isin(known_teams)
    paired = with_pair(fixtures[known].sort_values(FIXTURE_COLUMNS))
    return paired.drop_duplicates(MEETING, ignore_index=True)[FIXTURE_COLUMNS]
