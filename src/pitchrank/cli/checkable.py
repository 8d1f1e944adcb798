"""Making a printed table agree with a reader's own arithmetic. CSV and JSON stay unrounded."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import pairwise

from pitchrank.query.listing import Listing, Row, name_then
from pitchrank.text import apportioned, rating_decimals

Preparation = Callable[[Listing], Listing]


def is_recounted(row: Row) -> bool:
    """Whether the gap differs from the two ranks beside it, as when only FIFA ranks some team."""
    return row["fifa_gap"] is not None and row["fifa_gap"] != row["fifa_rank"] - row["rank"]


def gaps(listing: Listing) -> Listing:
    """With the working of the first starred gap."""
    row = next(filter(is_recounted, listing.rows), None)
    if row is None:
        return listing
    ours = row["common_rank"]
    return _noted(
        listing,
        "* Counted among the teams that both rank, since one of us ranks teams that the other "
        f"does not. Among them, {name_then(row)} is {ours} here and {ours + row['fifa_gap']} for "
        f"FIFA: a gap of {row['fifa_gap']:+d}.",
    )


def ranking(listing: Listing) -> Listing:
    """With a word on gaps, on ties, and on what only looks like one."""
    pairs = list(pairwise(listing.rows))
    if any(above["rank"] == below["rank"] for above, below in pairs):
        listing = _noted(listing, "Teams with the same rank have exactly the same rating.")
    alike = (
        (above, below)
        for above, below in pairs
        if above["rank"] != below["rank"] and _rounded(above) == _rounded(below)
    )
    if pair := next(alike, None):
        finer = " and ".join(f"{name_then(row)} has {_rounded(row, 3)}" for row in pair)
        listing = _noted(listing, f"Ranks follow the unrounded ratings: {finer}.")
    return gaps(listing)


def points(listing: Listing) -> Listing:
    """With a move's parts rounded so that they add up to it."""
    unsplit = any(row["part"] == "unsplit" for row in listing.rows)
    return listing if unsplit else _adding_up(listing, ["points"], 1)


def stages(listing: Listing) -> Listing:
    """With each stage's chances rounded so that they add up to its places."""
    return _adding_up(listing, (name for name in listing.columns if name.startswith("p_")), 3)


def _adding_up(listing: Listing, columns: Iterable[str], decimals: int) -> Listing:
    """Each row gains `shown_` and the name of each column."""
    rows = [dict(row) for row in listing.rows]
    for name in columns:
        shares = apportioned([row[name] or 0 for row in rows], decimals)
        for row, share in zip(rows, shares, strict=True):
            row[f"shown_{name}"] = share
    return replace(listing, rows=rows)


def _rounded(row: Row, more: int = 0) -> str:
    return f"{row['rating']:.{rating_decimals(row['rating']) + more}f}"


def _noted(listing: Listing, note: str) -> Listing:
    return replace(listing, notes=[*listing.notes, note])
