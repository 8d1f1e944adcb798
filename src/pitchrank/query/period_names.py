"""The names that teams had at the time, such as Soviet Union and West Germany."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from pitchrank.database import Database
from pitchrank.query.connection import rows_if_published
from pitchrank.query.listing import Listing, Row


class PeriodNames:
    def __init__(self, db: Database) -> None:
        self._periods: Mapping[str, list[Row]] = defaultdict(list)
        for period in rows_if_published(db, "listings/period_names.sql"):
            self._periods[period["team"]].append(period)

    def on(self, day: date | None, team: str) -> str:
        """What the team was called on that day."""
        for period in self._periods.get(team, []):
            if day and period["first_date"] <= day <= period["last_date"]:
                return str(period["name"])
        return team


def with_period_names(
    db: Database, listing: Listing, day: date | str, opponent_day: str | None = None
) -> Listing:
    """With `period_name` for each row's `team`, and `opponent_period_name` for its `opponent`.

    A day is a date, or the name of the column that has one for each row.
    """
    names = PeriodNames(db)
    added = {"period_name": ("team", day)}
    if opponent_day:
        added["opponent_period_name"] = ("opponent", opponent_day)
    rows = [
        row
        | {
            column: names.on(row[when] if isinstance(when, str) else when, row[side])
            for column, (side, when) in added.items()
        }
        for row in listing.rows
    ]
    return replace(listing, columns=list(dict.fromkeys([*listing.columns, *added])), rows=rows)
