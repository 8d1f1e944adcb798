"""What rating systems learn from, and the one way in which it is cut at a date."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from math import ceil

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pitchrank.keys import content_key, row_hashes

SIDES = ("home", "away")
SCORES = ("home_score", "away_score")
PLAYED_SCORES = ("played_home_score", "played_away_score")
KNOWN_ON = {"matches": "match_date", "releases": "release_date", "squads": "value_date"}
"""Each table's column for the day on which a row became known. The table is sorted by it."""

Columns = Mapping[str, Sequence[str]]
"""Some columns of some of the tables."""


def as_played(matches: pd.DataFrame) -> pd.DataFrame:
    """An awarded match whose score on the pitch is known becomes an ordinary one, with that."""
    known = matches[PLAYED_SCORES[0]].notna()
    if not known.any():
        return matches
    scores = {
        official: matches[played].fillna(matches[official]).astype(matches[official].dtype)
        for official, played in zip(SCORES, PLAYED_SCORES, strict=True)
    }
    return matches.assign(**scores, awarded=matches["awarded"] & ~known)


def last_years(matches: pd.DataFrame, years: float) -> pd.DataFrame:
    """The matches within so many years of the last."""
    return matches.iloc[_window_start(matches["match_date"].to_numpy("M8[D]"), years) :]


def window_keys(matches: pd.DataFrame, years: float, counts: Sequence[int]) -> list[str]:
    """For each count of the first matches, a hash of those of them within its `last_years`."""
    days = matches["match_date"].to_numpy("M8[D]")
    starts = [_window_start(days[:count], years) for count in counts]
    first = min(starts, default=len(days))
    hashes = row_hashes(matches.iloc[first:])
    return [
        content_key(hashes[start - first : count - first].tobytes())
        for start, count in zip(starts, counts, strict=True)
    ]


def _window_start(days: NDArray[np.datetime64], years: float) -> int:
    if not len(days):
        return 0
    return int(days.searchsorted(days[-1] - np.timedelta64(ceil(365.25 * years), "D"), "right"))


def _no_squads() -> pd.DataFrame:
    types = {"value_date": "datetime64[ms]", "team": "str", "value": "float64"}
    return pd.DataFrame(columns=list(types)).astype(types)


@dataclass(frozen=True)
class History:
    """All that a system may learn from.

    `matches` has the columns of the published table, with "" for no confederation. Within a day
    it is sorted by content, and the `PLAYED_SCORES` may be left out.
    `releases` holds FIFA's tables: release_date, team, rank and points.
    `squads` has what the teams' players were worth: value_date, team and a value above zero.
    """

    matches: pd.DataFrame
    releases: pd.DataFrame
    squads: pd.DataFrame = field(default_factory=_no_squads)

    def __post_init__(self) -> None:
        if lacking := [column for column in PLAYED_SCORES if column not in self.matches]:
            object.__setattr__(
                self, "matches", self.matches.assign(**dict.fromkeys(lacking, np.nan))
            )

    @property
    def first_match_date(self) -> date:
        first: date = self.matches["match_date"].iloc[0].date()
        return first

    @property
    def last_match_date(self) -> date:
        last: date = self.matches["match_date"].iloc[-1].date()
        return last

    def before(self, day: date) -> "History":
        """What was known when `day` began."""
        return History(
            **{name: getattr(self, name).iloc[: self.counts(name, [day])[0]] for name in KNOWN_ON}
        )

    def through(self, day: date) -> "History":
        """What was known when `day` ended."""
        return self.before(day + timedelta(days=1))

    def counts(self, table: str, days: Sequence[date]) -> list[int]:
        """How many of a table's rows were known when each day began."""
        known_on = getattr(self, table)[KNOWN_ON[table]].to_numpy()
        return list(map(int, known_on.searchsorted(np.array(days, known_on.dtype))))

    def keys(self, columns: Columns, days: Sequence[date]) -> list[str]:
        """For each of the ascending days, a hash of what these columns held when it began."""
        by_table = []
        for table, names in columns.items():
            hashes = row_hashes(getattr(self, table)[list({KNOWN_ON[table], *names})])
            digest, done, keys = hashlib.sha256(), 0, []
            for count in self.counts(table, days):
                digest.update(hashes[done:count].tobytes())
                keys.append(digest.hexdigest())
                done = count
            by_table.append(keys)
        return [content_key(*keys) for keys in zip(*by_table, strict=True)]
