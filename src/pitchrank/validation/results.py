"""Turn the results table into matches and fixtures, holding back the rows that are wrong."""

from datetime import datetime

import numpy as np
import pandas as pd

from pitchrank.sources.dates import read_dates
from pitchrank.sources.raw import RawFile
from pitchrank.sources.tables import Table, read_table
from pitchrank.sources.values import read_booleans, read_numbers
from pitchrank.validation.matches import (
    FIXTURE_COLUMNS,
    GOALS,
    MATCH_TYPES,
    MEETING,
    RESULT_COLUMNS,
    days_ahead,
    with_pair,
)
from pitchrank.validation.quarantine import DUPLICATE, Quarantine

MOST_GOALS = 40
HALF_WORDS = {"tr", "tru", "fa", "fal", "fals"}


def read_results(file: RawFile, now: datetime) -> tuple[Table, pd.DataFrame]:
    """The table, and its rows as values by line number, without the placeholder fixtures."""
    table = read_table(file, RESULT_COLUMNS, {"match_date": "date"})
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
    return table, rows[played | ((cells["home_team"] != "") & (cells["away_team"] != ""))]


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


def distinct_fixtures(fixtures: pd.DataFrame, known_teams: set[str]) -> pd.DataFrame:
    """One row for each meeting of known teams. "Winner of group A" is not yet a team."""
    known = fixtures["home_team"].isin(known_teams) & fixtures["away_team"].isin(known_teams)
    paired = with_pair(fixtures[known].sort_values(FIXTURE_COLUMNS))
    return paired.drop_duplicates(MEETING, ignore_index=True)[FIXTURE_COLUMNS]
