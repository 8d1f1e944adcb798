"""The gates that stop a download which differs too much from the last accepted one."""

from collections.abc import Iterator

import pandas as pd

from pitchrank.validation.changes import Difference
from pitchrank.validation.matches import GOALS, PAIR, SIDES
from pitchrank.validation.quarantine import DUPLICATE, Quarantine

INVALID_SHARE = 0.005
INVALID_ALWAYS_ALLOWED = 10
NET_FALL_SHARE = 0.01
LOST_SHARE = 0.02
RESCORED_SHARE = 0.005
FLIPPED_SHARE = 0.01
# So that a small file can be corrected at all, this many rows pass whatever their share.
ALWAYS_ALLOWED = 5
RECENT = pd.Timedelta(days=365)
RECENT_LOSSES = 5
DAYS_BACK = 3


def invalid_rows(held: Quarantine) -> Iterator[str]:
    invalid = {line: reason for line, reason in held.reasons.items() if reason != DUPLICATE}
    total = len(held.table.cells) + len(held.table.misshapen)
    if len(invalid) > max(INVALID_SHARE * total, INVALID_ALWAYS_ALLOWED):
        line = min(invalid)
        yield (
            f"{len(invalid):,} of {total:,} rows are invalid (limit {INVALID_SHARE:.1%}), "
            f"the first in line {line}: {invalid[line]}"
        )


def large_changes(
    previous: pd.DataFrame, matches: pd.DataFrame, difference: Difference
) -> Iterator[str]:
    if previous.empty:
        return
    old, new, removed = difference.old, difference.new, difference.removed
    same_pair = (old[PAIR] == new[PAIR]).all(axis=1)
    moved = (old["match_date"] != new["match_date"]).sum()
    lost = len(removed) + moved + _reassigned(old[~same_pair], new[~same_pair])
    rescored = (same_pair & (old[GOALS] != new[GOALS]).any(axis=1)).sum()
    flipped = (old["neutral"] != new["neutral"]).sum()
    for count, share, what in (
        (len(previous) - len(matches), NET_FALL_SHARE, "fewer matches"),
        (lost, LOST_SHARE, "matches lost, or moved to another date or team"),
        (rescored, RESCORED_SHARE, "scores changed"),
        (flipped, FLIPPED_SHARE, "neutral flags flipped"),
    ):
        if count > max(share * len(previous), ALWAYS_ALLOWED):
            yield f"{count:,} {what} ({count / len(previous):.1%}, limit {share:.1%})"

    was, now = previous["match_date"].max(), matches["match_date"].max()
    if (recent := (removed["match_date"] > was - RECENT).sum()) > RECENT_LOSSES:
        yield f"{recent:,} matches of the last year lost (limit {RECENT_LOSSES})"
    if (was - now).days > DAYS_BACK:
        yield f"the latest match goes back from {was:%F} to {now:%F} (limit {DAYS_BACK} days)"


def _reassigned(old: pd.DataFrame, new: pd.DataFrame) -> int:
    """How many rows changed a team, other than by one name giving way to one other."""
    names = pd.concat(pd.DataFrame({"old": old[side], "new": new[side]}) for side in SIDES)
    moves = names[names["old"] != names["new"]].value_counts().reset_index()
    return int(moves.loc[moves["old"].duplicated() | moves["new"].duplicated(), "count"].sum())
