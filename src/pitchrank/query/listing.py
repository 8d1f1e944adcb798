"""An answer from the published database, as the commands and the reader show it."""

from dataclasses import dataclass, field
from typing import Any

Row = dict[str, Any]


@dataclass(frozen=True)
class Listing:
    """Rows, with a title and the notes that a reader needs to take them rightly.

    `warnings` must be read before the rows.
    """

    columns: list[str]
    rows: list[Row]
    title: str = ""
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


COMPARABLE_DAYS = range(-365, 61)
"""Within these, a release's distance from the last match is not why it is not comparable."""


def dated(row: Row) -> list[str]:
    """How old the two sides of a ranking are."""
    last, release = row["last_match_date"], row["fifa_release_date"]
    if release is None:
        return [f"Matches to {last}. There is no FIFA release to set beside them."]
    notes = [f"Matches to {last}; FIFA's release of {release}."]
    if row.get("comparable") is False:
        days = (release - last).days
        side = "newer" if days > 0 else "older"
        cause = f"that release is {abs(days):,} days {side} than the last match"
        if days in COMPARABLE_DAYS:
            cause = "the sources lack matches that the release counts"
        notes.append(f"Not comparable: {cause}, so a gap may be lag and not disagreement.")
    return notes


def name_then(row: Row) -> str:
    """The row's team, under its name of the time if the row has that."""
    return str(row.get("period_name", row["team"]))
