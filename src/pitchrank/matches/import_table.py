"""Read another site's table of matches, under whatever headings it has."""

from collections.abc import Callable, Mapping
from datetime import datetime

import numpy as np
import pandas as pd

from pitchrank.errors import PitchrankError, RefusedError
from pitchrank.sources.dates import read_dates
from pitchrank.sources.raw import RawFile
from pitchrank.sources.scores import AS_DATE, Score, read_score
from pitchrank.sources.tables import TextTable, by_value, read_table, refusal
from pitchrank.sources.values import read_booleans, read_numbers
from pitchrank.validation.matches import SIDES, days_ahead, with_pair
from pitchrank.validation.quarantine import Quarantine
from pitchrank.validation.results import MOST_GOALS, valid_rows

SCORES = ["home_score", "away_score"]
_HEADINGS = {
    "date": "match date, date utc, utc date, datetime, kick-off, datum, fecha, data, day",
    "home_team": "home team name, team 1, team a, home side, home, heim, local, team",
    "away_team": "away team name, team 2, team b, away side, away, visitor, gast, opponent",
    "home_score": "home goals, home team score, home team goals, fthg, hg, score 1, goals 1, gf",
    "away_score": "away goals, away team score, away team goals, ftag, ag, score 2, goals 2, ga",
    "score": "final score, full time, ft, result, ergebnis, resultado",
    "penalties": "pens, pso, shoot-out",
    "shootout_winner": "penalty winner",
    "tournament": "competition, competition name, comp, league, event",
    "city": "town, host city",
    "country": "host country",
    "venue": "location, place, stadium, ground",
    "neutral": "neutral venue, is neutral",
}
HEADINGS = {ours: [ours, *theirs.split(", ")] for ours, theirs in _HEADINGS.items()}
"""Case, spaces and punctuation do not matter. Of two that a file has, the earlier counts."""


def read_import(
    file: RawFile,
    columns: Mapping[str, str],
    day_first: bool | None,
    name: Callable[[str], str],
    now: datetime,
) -> tuple[pd.DataFrame, Quarantine]:
    """The valid rows by line, with their pair, and those held back. `name` finds a team."""
    table = _read_table(file, columns)
    cells = table.cells.reindex(columns=list(HEADINGS), fill_value="")
    try:
        dates = read_dates(table, "date", day_first)
    except RefusedError as error:
        raise RefusedError(f"{error} Or give --day-first or --month-first.") from None
    read = [read_score(cell) for cell in _written_scores(table, cells, "score" in columns)]
    scores = pd.DataFrame([score or Score() for score in read], cells.index, dtype=float)
    home, away, winner = (by_value(cells[c], name) for c in (*SIDES, "shootout_winner"))
    winner = winner.mask(scores["kicks_lead"] > 0, home).mask(scores["kicks_lead"] < 0, away)
    played = scores["home"].notna()
    rows = cells[["tournament", "city", "country", "venue"]].assign(
        match_date=dates,
        home_team=home,
        away_team=away,
        home_score=scores["home"],
        away_score=scores["away"],
        shootout_winner=winner,
        neutral=read_booleans(cells["neutral"]),
        played=played,
        days_ahead=days_ahead(dates, now).where(played),
        month_only=False,
    )
    held = Quarantine(table)
    for reason, is_wrong in {
        "the score is not understood": np.array([score is None for score in read]),
        "neutral is not true or false": rows["neutral"].isna() & (cells["neutral"] != ""),
        "shoot-out won by neither team": (winner != "") & (winner != home) & (winner != away),
    }.items():
        rows = held.hold(rows, cells.index[is_wrong], reason)
    results, fixtures = valid_rows(rows.assign(neutral=1), held)
    return with_pair(rows.loc[results.index.union(fixtures.index)]), held


def _read_table(file: RawFile, columns: Mapping[str, str]) -> TextTable:
    if unknown := sorted(columns.keys() - HEADINGS.keys()):
        raise PitchrankError(
            f"--column takes OURS=THEIRS, and {unknown[0]} is none of ours: {', '.join(HEADINGS)}."
        )
    needed = list(dict.fromkeys(["date", *SIDES, *columns]))
    taken = {theirs.lower() for theirs in columns.values()}
    headings = {c: [h for h in usual if h not in taken] for c, usual in HEADINGS.items()}
    headings |= {ours: [theirs] for ours, theirs in columns.items()}
    headings = {ours: theirs or [ours] for ours, theirs in headings.items()}
    optional = [c for c in HEADINGS if c not in needed and c not in taken]
    try:
        table = read_table(file, needed, headings, optional)
    except RefusedError as error:
        hint = ' Say which is which with --column, as in --column "home_team=Side A".'
        raise RefusedError(f"{error}{hint * ('one column each' in str(error))}") from None
    if table.cells.empty:
        raise refusal(file, "it has no whole row below its headings", "Save it again")
    return table


def _written_scores(table: TextTable, cells: pd.DataFrame, is_one_column: bool) -> pd.Series:
    """Each row's score in one text, with its shoot-out."""
    if set(SCORES) <= set(table.cells) and not is_one_column:
        home, away = (_goals(cells[column]) for column in SCORES)
        written = (home + "-" + away).mask((home == "") & (away == ""), "")
    else:
        written = cells["score"]
    for column in (written, cells["penalties"]):
        if spoilt := [line for line, cell in column.items() if AS_DATE.fullmatch(cell)]:
            raise refusal(
                table.file,
                f"the score in line {spoilt[0]} is {column[spoilt[0]]}: a spreadsheet has turned "
                "it into a date or a time",
                "Import the file as you downloaded it, or paste the scores into a column of text",
            )
    has_kicks = cells["penalties"].str.contains(r"\d\D+\d")
    return written.mask(has_kicks, written + " pens " + cells["penalties"])


def _goals(cells: pd.Series) -> pd.Series:
    numbers = read_numbers(cells, MOST_GOALS)
    return cells.mask(numbers % 1 == 0, numbers.map("{:.0f}".format))
