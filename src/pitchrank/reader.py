"""The published rankings as DataFrames, for notebooks.

>>> from pitchrank.reader import Rankings
>>> Rankings().table(top=10)
"""

import datetime
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

from pitchrank.home import Dataset, Home
from pitchrank.query import listings
from pitchrank.query.connection import connect

Day = datetime.date | str | None


class Rankings:
    """Each call reads the publication then in force, and holds no connection afterwards.

    What the commands print under a table, such as its dates, is in `frame.attrs["notes"]`.
    """

    def __init__(self, home: str | Path | None = None, dataset: Dataset = "men") -> None:
        self.home = Home.at(home, dataset)

    def table(
        self,
        system: str | None = None,
        date: Day = None,
        top: int | None = None,
        confederation: str | None = None,
    ) -> pd.DataFrame:
        """The newest ranking, or the one in force on a date."""
        return self._frame(listings.ranking, system, _day(date), top, confederation)

    def team(self, name: str, system: str | None = None) -> pd.DataFrame:
        """A team's rank and FIFA's, month by month."""
        return self._frame(listings.team_history, name, system)

    def matches(self, name: str) -> pd.DataFrame:
        """A team's matches, with their Elo changes."""
        return self._frame(listings.team_matches, name)

    def movers(self, system: str | None = None, month: Day = None) -> pd.DataFrame:
        """The teams whose rank changed in a month, by default the last one with any."""
        return self._frame(listings.movers, system, _day(month))

    def compare(self, system: str | None = None, month: Day = None) -> pd.DataFrame:
        """The disagreements with FIFA in a month, by default the last comparable one."""
        return self._frame(listings.disagreements, system, _day(month))

    def predict(
        self, home: str, away: str, *, neutral: bool = False, system: str | None = None
    ) -> pd.DataFrame:
        """One row: the chances of a win, a draw and a loss."""
        return self._frame(listings.prediction, home, away, neutral, system)

    def sql(self, query: str, **values: object) -> pd.DataFrame:
        """A read-only query, with `values` bound to its `$name`s."""
        with connect(self.home) as db:
            return db.connection.execute(query, values).df()

    def _frame(self, ask: Callable[..., listings.Listing], *arguments: Any) -> pd.DataFrame:
        with connect(self.home) as db:
            listing = ask(db, *arguments)
        frame = pd.DataFrame(listing.rows, columns=listing.columns).convert_dtypes()
        days = [name for name in frame if name == "month" or name.endswith("_date")]
        frame = frame.astype(dict.fromkeys(days, "datetime64[s]"))
        frame.attrs["notes"] = listing.notes
        return frame


def _day(day: Day) -> datetime.date | None:
    return None if day is None else pd.Timestamp(day).date()
