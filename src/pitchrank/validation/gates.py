"""The gates that stop a download which is damaged, or differs too much from the last one."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import pandas as pd

from pitchrank.registry import Registry
from pitchrank.sources.raw import SHOOTOUTS, RawFile
from pitchrank.sources.tables import by_value, refusal
from pitchrank.validation.changes import Difference
from pitchrank.validation.matches import DETAILS, GOALS, PAIR, SIDES, in_words
from pitchrank.validation.quarantine import DUPLICATE, REPEAT, Quarantine

INVALID_SHARE = 0.005
INVALID_ALWAYS_ALLOWED = 10
BLANKED_SHARE = {"tournament": 0.001, "city": 0.005, "country": 0.005}
NET_FALL_SHARE = 0.01
LOST_SHARE = 0.02
RESCORED_SHARE = 0.005
FLIPPED_SHARE = 0.01
RECLASSED_SHARE = 0.03
DETAIL_SHARE = 0.1
SHOOTOUTS_LOST_SHARE = 0.25
# So that a small file can be corrected at all, this many rows pass whatever their share.
ALWAYS_ALLOWED = 5
BACKDATED_SHARE = 0.1
BACKDATED_ALWAYS_ALLOWED = 1000
RECENT = pd.Timedelta(days=365)
RECENT_LOSSES = 5
DAYS_BACK = 3
EXAMPLES = 3

MEND = "The file is damaged: correct it, or run again when its source has"
ACCEPT = "If the file is right, run once with --accept-changes"
SEPARATE = (
    "Keep each dataset's results in their own file, and choose between them with --dataset. "
    "If those matches do belong here, run once with --accept-changes"
)
REFETCH = (
    "It may be an old or cut-off copy, so fetch it again. "
    "If you mean to go back to it, run once with --accept-changes"
)


@dataclass(frozen=True)
class Tripped:
    cause: str
    examples: list[str]
    remedy: str = ACCEPT


def refuse_if_any(file: RawFile, tripped: list[Tripped]) -> None:
    """Damage explains the changes that come with it, so its remedy comes before the others."""
    for remedy in (MEND, SEPARATE, REFETCH, ACCEPT):
        if any(gate.remedy == remedy for gate in tripped):
            causes = "; ".join(gate.cause for gate in tripped)
            examples = list(dict.fromkeys(each for gate in tripped for each in gate.examples))
            shown = f". For example: {'; '.join(examples[: 2 * EXAMPLES])}" if examples else ""
            raise refusal(file, causes + shown, remedy)


def are_too_many(invalid: int, total: int) -> bool:
    return invalid > max(INVALID_SHARE * total, INVALID_ALWAYS_ALLOWED)


def invalid_rows(held: Quarantine) -> Iterator[Tripped]:
    invalid = sorted(row for row in held.reasons.items() if row[1] not in (DUPLICATE, REPEAT))
    total = len(held.table.cells) + len(held.table.misshapen)
    if are_too_many(len(invalid), total):
        cause = f"{len(invalid):,} of {total:,} rows are invalid (limit {INVALID_SHARE:.1%})"
        yield Tripped(cause, [f"line {line}: {why}" for line, why in invalid[:EXAMPLES]], MEND)


def large_changes(
    previous: pd.DataFrame, matches: pd.DataFrame, difference: Difference, registry: Registry
) -> Iterator[Tripped]:
    if previous.empty:
        return

    def over(
        count: int, share: float, what: str, examples: Iterator[str], remedy: str = ACCEPT
    ) -> Iterator[Tripped]:
        if count > max(share * len(previous), ALWAYS_ALLOWED):
            cause = f"{count:,} {what} ({count / len(previous):.1%}, limit {share:.1%})"
            yield Tripped(cause, _few(examples), remedy)

    for column, share in BLANKED_SHARE.items():
        was_blank, blank = (previous[column] == "").sum(), matches[matches[column] == ""]
        if was_blank < len(previous) / 2:
            what = f"more matches with a blank {column}"
            yield from over(len(blank) - was_blank, share, what, _are(blank, "has none"), MEND)

    old, new, removed = difference.old, difference.new, difference.removed
    fall = len(previous) - len(matches)
    yield from over(fall, NET_FALL_SHARE, "fewer matches", _are(removed, "is gone"))
    same_pair = (old[PAIR] == new[PAIR]).all(axis=1)
    moved = old["match_date"] != new["match_date"]
    lost = len(removed) + moved.sum() + _reassigned(old[~same_pair], new[~same_pair])
    examples = _are(removed, "is gone") if len(removed) else _became(difference, moved | ~same_pair)
    yield from over(lost, LOST_SHARE, "matches lost, or moved to another date or team", examples)
    for what, share, rows, shown in _corrections(difference, same_pair, registry):
        yield from over(rows.sum(), share, what, _became(difference, rows, shown))
    yield from _changes_in_time(previous, matches, difference)
    had, has = ((rows["shootout_winner"] != "").sum() for rows in (previous, matches))
    if had - has > max(SHOOTOUTS_LOST_SHARE * had, ALWAYS_ALLOWED):
        cause = f"{had - has:,} of {had:,} shoot-outs are gone, so {SHOOTOUTS} is missing or short"
        yield Tripped(cause, [])


def _corrections(
    difference: Difference, same_pair: pd.Series, registry: Registry
) -> Iterator[tuple[str, float, pd.Series, str | None]]:
    """Each kind of correction: its name, its limit, its rows, and any column that shows it."""
    old, new = difference.old, difference.new
    yield "scores changed", RESCORED_SHARE, same_pair & (old[GOALS] != new[GOALS]).any(axis=1), None
    yield "neutral flags flipped", FLIPPED_SHARE, old["neutral"] != new["neutral"], "neutral"
    swapped = same_pair & (old["home_team"] != new["home_team"]) & ~old["neutral"] & ~new["neutral"]
    yield "home sides swapped", DETAIL_SHARE, swapped, None
    hosts_away = swapped & (new["away_team"] == new["country"])
    yield "hosts made the away side", FLIPPED_SHARE, hosts_away, None
    was, now = (by_value(rows["tournament"], registry.tournaments.classify) for rows in (old, new))
    yield "matches moved to another class of tournament", RECLASSED_SHARE, was != now, "tournament"
    for column in DETAILS:
        # Filling in a blank loses nothing, and making one has its own gate.
        changed = (old[column] != new[column]) & (old[column] != "") & (new[column] != "")
        yield f"matches with another {column}", DETAIL_SHARE, changed, column


def _changes_in_time(
    previous: pd.DataFrame, matches: pd.DataFrame, difference: Difference
) -> Iterator[Tripped]:
    was, now = previous["match_date"].max(), matches["match_date"].max()
    added, removed = difference.added, difference.removed
    backdated = added[added["match_date"] <= was - RECENT]
    if len(backdated) > (limit := max(BACKDATED_SHARE * len(previous), BACKDATED_ALWAYS_ALLOWED)):
        cause = f"{len(backdated):,} matches added that are over a year old (limit {limit:,.0f})"
        yield Tripped(cause, _few(_are(backdated, "is new")))
    if len(recent := removed[removed["match_date"] > was - RECENT]) > RECENT_LOSSES:
        cause = f"{len(recent):,} matches of the last year lost (limit {RECENT_LOSSES})"
        yield Tripped(cause, _few(_are(recent, "is gone")))
    if (was - now).days > DAYS_BACK:
        cause = f"the latest match goes back from {was:%F} to {now:%F} (limit {DAYS_BACK} days)"
        yield Tripped(cause, _few(_are(recent, "is gone")), REFETCH)


def _reassigned(old: pd.DataFrame, new: pd.DataFrame) -> int:
    """How many rows changed a team, other than by one name giving way to one other."""
    names = pd.concat(pd.DataFrame({"old": old[side], "new": new[side]}) for side in SIDES)
    moves = names[names["old"] != names["new"]].value_counts().reset_index()
    return int(moves.loc[moves["old"].duplicated() | moves["new"].duplicated(), "count"].sum())


def _few(examples: Iterator[str]) -> list[str]:
    return list(islice(examples, EXAMPLES))


def _are(rows: pd.DataFrame, state: str) -> Iterator[str]:
    """The newest first, since a reader can best judge those."""
    for line in rows.index[::-1]:
        yield f"{in_words(rows.loc[line])} {state}"


def _became(difference: Difference, rows: pd.Series, column: str | None = None) -> Iterator[str]:
    for line in rows.index[rows][::-1]:
        old, new = difference.old.loc[line], difference.new.loc[line]
        if column:
            yield f"{in_words(old)} had {column} {old[column]}, and now has {new[column]}"
        else:
            yield f"{in_words(old)} is now {in_words(new)}"
