"""Forecasts for a user's table of fixtures, however it was saved."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.forecasts.directory import Directory
from pitchrank.forecasts.predictions import Question, answers, understood
from pitchrank.forecasts.predictor import Predictor
from pitchrank.query.connection import find_system
from pitchrank.query.listing import Listing
from pitchrank.sources.dates import read_dates
from pitchrank.sources.raw import RawFile
from pitchrank.sources.tables import TextTable, read_table, refusal
from pitchrank.sources.values import read_booleans

SIDES = ["home_team", "away_team"]
OPTIONAL = ["neutral", "city", "country", "tournament", "date", "knockout"]
HEADINGS = {
    "home_team": ["home_team", "home"],
    "away_team": ["away_team", "away"],
    "city": ["city", "venue"],
    "date": ["date", "match_date"],
}
FAULTS_SHOWN = 10


def forecasts(db: Database, path: Path, usual: Question, system: str | None = None) -> Listing:
    """A row for each of the file's, in its order. `usual` fills whatever a row leaves blank."""
    try:
        table = read_table(RawFile(path.name, str(path), "", path), SIDES, HEADINGS, OPTIONAL)
    except OSError as error:
        raise PitchrankError(f"{path} cannot be read: {error.strerror}.") from error
    if table.misshapen:
        cause = f"line {table.misshapen[0]} has the wrong number of fields"
        raise refusal(table.file, cause, "Correct that line")
    directory, matches, knockout = Directory(db), [], []
    faults: list[str] = []
    for line, asked in _questions(table, usual):
        try:
            matches.append(understood(asked, directory))
            knockout.append(asked.knockout)
        except PitchrankError as error:
            faults.append(f"{path}, line {line}: {error}")
            if len(faults) == FAULTS_SHOWN:
                break
    if faults:
        raise PitchrankError("\n".join(faults))
    predictor = Predictor.published(db, find_system(db, system).name)
    return replace(answers(predictor, matches, knockout), title=f"The fixtures in {path.name}")


def _questions(table: TextTable, usual: Question) -> Iterator[tuple[int, Question]]:
    text = table.cells.reindex(columns=[*SIDES, *OPTIONAL], fill_value="")
    table = replace(table, cells=text)
    neutral, knockout = (
        _checked(table, name, read_booleans(text[name]), "TRUE or FALSE")
        for name in ("neutral", "knockout")
    )
    days = _checked(table, "date", read_dates(table, "date").dt.date, "a date such as 2027-03-25")
    words = (text[name].tolist() for name in (*SIDES, "city", "country", "tournament"))
    for line, home, away, city, country, tournament, is_neutral, day, is_knockout in zip(
        text.index.tolist(), *words, neutral, days, knockout, strict=True
    ):
        yield (
            line,
            Question(
                home,
                away,
                usual.neutral if is_neutral is None else bool(is_neutral),
                ", ".join(filter(None, (city, country))) or usual.venue,
                tournament or usual.tournament,
                day or usual.day,
                usual.knockout if is_knockout is None else bool(is_knockout),
            ),
        )


def _checked(table: TextTable, column: str, read: pd.Series, wanted: str) -> list[Any]:
    """The values that were read, with None for a blank."""
    written = table.cells[column]
    if (unread := read.isna() & (written != "")).any():
        line = unread.idxmax()
        raise refusal(
            table.file, f"{column} in line {line} is '{written[line]}'", f"Write {wanted}"
        )
    return list(read.astype(object).where(read.notna(), None))
