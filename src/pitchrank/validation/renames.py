"""Recognise a renamed team by its matches."""

from collections import Counter
from difflib import SequenceMatcher

import pandas as pd

from pitchrank.names import name_key
from pitchrank.registry import Registry
from pitchrank.validation.matches import teams_in
from pitchrank.validation.naming import Naming

# A rename moves nearly all of a team's matches to the new name. One or two could be a slip.
SHARE_MOVED = 0.8
FEWEST_MOVED = 3
SIMILAR_NAMES = 0.6


def find_renames(
    previous: pd.DataFrame, played: pd.DataFrame, naming: Naming, registry: Registry
) -> tuple[dict[str, str], dict[str, str]]:
    """The stored teams' new names, and the new spellings of registry teams, which keep theirs."""
    before, after = teams_in(previous), teams_in(played)
    vanished, appeared = before - after, after - before
    renames: dict[str, str] = {}
    learnt: dict[str, str] = {}
    for old in sorted(vanished):
        if (new := naming.name(old)) in appeared and new not in renames.values():
            renames[old] = new
    unexplained = {old for old in vanished if naming.name(old) not in after}
    if not unexplained:
        return renames, learnt

    for old, new, moved in _successors(previous, played, unexplained, vanished | appeared):
        if new in learnt or new in renames.values():
            continue
        if old in registry.teams:
            is_free = new not in registry.teams and name_key(new) not in registry.aliased
            if is_free and moved >= FEWEST_MOVED:
                learnt[new] = old
        elif new in appeared and (moved >= FEWEST_MOVED or _are_similar(old, new)):
            renames[old] = new
    return renames, learnt


def _successors(
    previous: pd.DataFrame, played: pd.DataFrame, vanished: set[str], unsettled: set[str]
) -> list[tuple[str, str, int]]:
    """Each vanished team, the team that now has most of its matches, and how many. Most first."""
    before, after = _by_team(previous, unsettled), _by_team(played, unsettled)
    before = before[before["team"].isin(vanished)]
    same_match = ["match_date", "opponent", "scored", "conceded"]
    shared = before.reset_index(names="row").merge(after, on=same_match, suffixes=("", "_now"))
    moved = shared.groupby(["team", "team_now"])["row"].nunique()
    total = before["team"].value_counts()
    # Two teams that have met are not one team.
    met = {(a, b) for a, b in zip(before["team"], before["opponent"], strict=True)}
    found = [
        (old, new, count)
        for (old, new), count in moved.items()
        if count >= SHARE_MOVED * total[old] and (old, new) not in met
    ]
    candidates = Counter(old for old, _, _ in found)
    return sorted((f for f in found if candidates[f[0]] == 1), key=lambda f: (-f[2], f))


def _by_team(matches: pd.DataFrame, unsettled: set[str]) -> pd.DataFrame:
    """Two rows a match. An opponent that may itself have been renamed is left blank."""
    columns = ["match_date", "team", "opponent", "scored", "conceded"]
    sides = pd.concat(
        [
            matches[
                ["match_date", f"{us}_team", f"{them}_team", f"{us}_score", f"{them}_score"]
            ].set_axis(columns, axis=1)
            for us, them in (("home", "away"), ("away", "home"))
        ],
        ignore_index=True,
    )
    return sides.assign(opponent=sides["opponent"].mask(sides["opponent"].isin(unsettled), ""))


def _are_similar(one: str, other: str) -> bool:
    return SequenceMatcher(None, name_key(one), name_key(other)).ratio() >= SIMILAR_NAMES
