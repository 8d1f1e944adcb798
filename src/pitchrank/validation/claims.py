"""Judge the files of a source beside the feed, and give the claims that may be stored."""

from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

import numpy as np
import pandas as pd

from pitchrank.registry import Registry
from pitchrank.sources.claims import Claim, ClaimPeriod, ClaimSource, Reading
from pitchrank.sources.raw import RawFile
from pitchrank.sources.tables import refusal
from pitchrank.validation import gates, quarantine
from pitchrank.validation.changes import compare
from pitchrank.validation.matches import (
    MATCH_TYPES,
    MEETING,
    as_matches,
    days_ahead,
    first_due,
    with_pair,
)
from pitchrank.validation.suites import check

CLAIM_TYPES = MATCH_TYPES | {
    "home_score": "Int64",
    "away_score": "Int64",
    "shootout_winner": "str",
    "month_only": "bool",
}
# A source may well cover teams that we do not, so this alone is no sign of damage.
OUTSIDER = "team not in the registry"


@dataclass(frozen=True)
class Claims:
    """`rows` has the `CLAIM_TYPES`, and `quarantine` the rows held back, as the feed's has."""

    rows: pd.DataFrame
    periods: list[ClaimPeriod]
    quarantine: pd.DataFrame
    recheck_on: date | None

    def replaces(self, earlier: pd.DataFrame) -> pd.Series:
        """Which of the source's earlier claims go: those in a period, and those made anew."""
        anew = pd.MultiIndex.from_frame(with_pair(self.rows)[MEETING])
        goes = pd.Series(pd.MultiIndex.from_frame(with_pair(earlier)[MEETING]).isin(anew))
        goes.index = earlier.index
        for period in self.periods:
            goes |= period.covers(earlier)
        return goes


def review_claims(
    source: ClaimSource, files: list[RawFile], registry: Registry, now: datetime
) -> Claims:
    """Raises RefusedError if a file is broken, or too many of its rows are."""
    readings = source.read(files, registry)
    rows = _in_force(readings)
    reasons = pd.Series("", index=rows.index, dtype="str")
    facts = _facts(rows, now)
    for failure in reversed(check(facts, source.suite) if len(rows) else []):
        reasons[failure.rows] = failure.reason
    held = rows.assign(reason=reasons)[reasons != ""]
    for number, among in held.groupby("reading"):
        _refuse_if_damaged(readings[number], among)
    names = [reading.file.name for reading in readings]
    held = held.assign(file=[names[number] for number in held["reading"]])

    valid = rows[reasons == ""][list(CLAIM_TYPES)].astype(CLAIM_TYPES)
    return Claims(
        _distinct(valid),
        [reading.period for reading in readings if reading.period],
        held[list(quarantine.COLUMNS)].astype(quarantine.COLUMNS).reset_index(drop=True),
        first_due(facts.assign(match_date=rows["match_date"])),
    )


def refuse_large_changes(
    source: ClaimSource, earlier: pd.DataFrame, claims: pd.DataFrame, registry: Registry
) -> None:
    """Hold a source's results to the gates that the feed's must pass."""
    before, after = (as_matches(rows.dropna(subset="home_score")) for rows in (earlier, claims))
    tripped = gates.large_changes(before, after, compare(before, after), registry)
    gates.refuse_if_any(RawFile(source.name, source.name, "", Path()), list(tripped))


def _in_force(readings: list[Reading]) -> pd.DataFrame:
    """Every row with its reading's number, but those that a later reading speaks for."""
    rows = pd.DataFrame(
        [(*row.claim, *row[1:], n) for n, reading in enumerate(readings) for row in reading.rows],
        columns=[*Claim._fields, "is_result", "line", "raw_text", "fault", "reading"],
    )
    types = CLAIM_TYPES | {"home_score": "float64", "away_score": "float64", "is_result": "bool"}
    rows = rows.astype(types)
    for number, reading in enumerate(readings):
        if reading.period:
            # A row that could not be read stays, so that it is reported.
            is_whole = rows["home_score"].notna() | ~rows["is_result"]
            rows = rows[~((rows["reading"] < number) & is_whole & reading.period.covers(rows))]
    return rows


def _facts(rows: pd.DataFrame, now: datetime) -> pd.DataFrame:
    """The columns that a source's suite may test."""
    home, away, is_result = rows["home_score"], rows["away_score"], rows["is_result"]
    return rows[["fault", "tournament", "country"]].assign(
        year=rows["match_date"].dt.year.fillna(0),
        days_ahead=days_ahead(rows["match_date"], now).where(is_result),
        teams_known=rows["home_team"].notna() & rows["away_team"].notna(),
        teams_differ=rows["home_team"] != rows["away_team"],
        scores_whole=~is_result | ((home % 1 == 0) & (away % 1 == 0) & (np.fmin(home, away) >= 0)),
        higher_score=np.fmax(home, away),
        longest_name=np.fmax.reduce([rows[c].str.len() for c in ("tournament", "city", "country")]),
    )


def _refuse_if_damaged(reading: Reading, held: pd.DataFrame) -> None:
    total, damaged = len(reading.rows), (held["reason"] != OUTSIDER).sum()
    if gates.are_too_many(len(held) if len(held) > total / 2 else damaged, total):
        first = held.iloc[0]
        cause = f"{len(held):,} of its {total:,} matches are invalid"
        raise refusal(
            reading.file, f"{cause} (line {first['line']}: {first['reason']})", gates.MEND
        )


def _distinct(claims: pd.DataFrame) -> pd.DataFrame:
    """Pages and files overlap. A match that one lists as played is no fixture."""
    claims = claims.drop_duplicates().sort_values(list(CLAIM_TYPES), ignore_index=True)
    meetings = with_pair(claims).groupby(MEETING)["home_score"]
    is_over = (
        claims["home_score"].isna() & ~claims["month_only"] & (meetings.transform("count") > 0)
    )
    return claims[~is_over].reset_index(drop=True)
