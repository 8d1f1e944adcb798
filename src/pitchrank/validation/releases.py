"""Judge FIFA's tables. A bad release is left out and reported, and never stops the ratings."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date, datetime

import numpy as np
import pandas as pd

from pitchrank.errors import RefusedError
from pitchrank.registry import Registry
from pitchrank.registry.tournaments import OTHER_DATASET
from pitchrank.sources.dates import read_dates
from pitchrank.sources.fifa import summarise
from pitchrank.sources.fifa_tables import read_fifa_table
from pitchrank.sources.raw import RawFile
from pitchrank.sources.tables import TextTable, by_value, refusal
from pitchrank.sources.values import read_numbers
from pitchrank.validation.datasets import foreign_releases
from pitchrank.validation.matches import days_ahead
from pitchrank.validation.quarantine import Quarantine, list_held
from pitchrank.validation.suites import check

TYPES = {
    "release_date": "datetime64[us]",
    "team": "str",
    "fifa_code": "str",
    "rank": "int64",
    "points": "float64",
}
LARGEST_RANK = 1000
MOST_POINTS = 10_000
# A release is short below this share of FIFA's members. The women's omit inactive teams.
SHARE_OF_MEMBERS = {"men": 0.8, "women": 0.33}
SHARE_OF_NEIGHBOURS = 0.75
NEIGHBOURHOOD = 5


@dataclass(frozen=True)
class Releases:
    """`listed` has the date of every release in the files, valid or not.

    It is empty if the files may be incomplete, so that nothing is withdrawn on their word.
    """

    rows: pd.DataFrame
    quarantine: pd.DataFrame
    problem: str | None
    listed: list[date] = field(default_factory=list)


def review_releases(
    files: list[RawFile], registry: Registry, *, now: datetime, teams: Collection[str] | None = None
) -> Releases:
    """The whole releases in `files`. Given the results' `teams`, only those need be listed."""
    quarantines, parts, problems = [], [], []
    for file in files:
        try:
            table = read_fifa_table(file)
            parts.append(_read_rows(table, registry, now))
            quarantines.append(Quarantine(table))
        except RefusedError as error:
            problems.append(str(error))
    if not parts:
        rows = pd.DataFrame(columns=list(TYPES)).astype(TYPES)
        return Releases(rows, list_held([]), summarise(problems))

    listed = pd.concat(parts, keys=range(len(parts)))
    rows = _valid_rows(listed, quarantines)
    are_all_read = not problems
    foreign = foreign_releases(rows, registry)
    if len(foreign):
        other = OTHER_DATASET[registry.dataset]
        problems.append(
            f"Refused {len(foreign)} of FIFA's releases in {files[0].origin}, the last of "
            f"{foreign.max():%F}: the order of the teams is that of the {other}'s ranking, not the "
            f"{registry.dataset}'s. Use them with --dataset {other}."
        )
        rows, listed = (part[~part["release_date"].isin(foreign)] for part in (rows, listed))
    sizes = rows.groupby("release_date").size()
    sizes = sizes.reindex(listed["release_date"].dropna().unique(), fill_value=0).sort_index()
    short = sizes[(sizes == 0) | (sizes < _fewest_teams(sizes, registry, teams))]
    problems += [
        f"FIFA's release of {day:%F} is left out: it has only {size} valid rows."
        for day, size in short[::-1].items()
    ]
    if sizes.empty and foreign.empty:
        problems.append(f"{files[0].origin} has no release with a valid date.")
    rows = rows[~rows["release_date"].isin(short.index)]
    rows = rows.sort_values(["release_date", "rank", "team"], ignore_index=True)
    # A table that is cut off ends, or begins, with a short release.
    is_whole = are_all_read and len(rows) and not sizes.index[[0, -1]].isin(short.index).any()
    days = sizes.index.date.tolist() if is_whole else []
    return Releases(rows, list_held(quarantines), summarise(problems), days)


def _read_rows(table: TextTable, registry: Registry, now: datetime) -> pd.DataFrame:
    """The ranked rows as values. FIFA lists some teams with no rank."""
    is_ranked = table.cells["rank"] != ""
    if not is_ranked.any():
        raise refusal(table.file, "it ranks no team", "Check the source, or try again later")
    cells, dates = table.cells[is_ranked], read_dates(table, "release_date")[is_ranked]
    codes, ranks = cells["code"].str.upper(), read_numbers(cells["rank"], LARGEST_RANK)
    points = read_numbers(cells["points"], MOST_POINTS)
    return pd.DataFrame(
        {
            "release_date": dates,
            "team": by_value(codes, registry.team_of),
            "fifa_code": codes,
            "rank": ranks,
            "points": points,
            "year": dates.dt.year.fillna(0),
            "days_ahead": days_ahead(dates, now),
            "whole_rank": ranks.where(ranks % 1 == 0, 0),
            "readable_points": points.mask(points.isna() & (cells["points"] != ""), -1),
        }
    )


def _valid_rows(listed: pd.DataFrame, quarantines: list[Quarantine]) -> pd.DataFrame:
    """`listed` is indexed by table and line, so that one run of the suite serves every table."""
    failures = check(listed, "fifa_rankings")
    valid = []
    for place, held in enumerate(quarantines):
        rows = listed.loc[place, list(TYPES)]
        for failure in failures:
            lines = (line for table, line in failure.rows if table == place)
            rows = held.hold(rows, lines, failure.reason)
        valid.append(
            held.keep_one(rows, ["release_date", "team"], "team ranked twice in a release")
        )
    return pd.concat(valid).drop_duplicates(["release_date", "team"]).astype(TYPES)


def _fewest_teams(sizes: pd.Series, registry: Registry, teams: Collection[str] | None) -> pd.Series:
    members = registry.count_members(sizes.index, teams)
    usual = sizes.rolling(NEIGHBOURHOOD, center=True, min_periods=1).median()
    return np.maximum(SHARE_OF_NEIGHBOURS * usual, SHARE_OF_MEMBERS[registry.dataset] * members)
