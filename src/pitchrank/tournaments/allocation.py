"""Which of the best thirds goes to which tie, for each set of groups that they may come from."""

import re
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from pitchrank.errors import PitchrankError

MOST_GROUPS = 16


def table(
    groups: Sequence[str], allowed: Sequence[Sequence[str]], listed: Sequence[str]
) -> NDArray[np.intp]:
    """`Best.allocation`, as `listed` or else any that gives each slot a group that it allows."""
    if not len(allowed) <= len(groups) <= MOST_GROUPS:
        raise PitchrankError(
            f"{len(allowed)} places need at least as many groups, and at most {MOST_GROUPS}. "
            f"They name {len(groups)}."
        )
    given: dict[frozenset[str], list[str]] = {}
    for text in listed:
        row = re.split(r"[/\s]+", text) if re.search(r"[/\s]", text) else list(text)
        if len(row) != len(allowed) or len(set(row)) != len(row):
            raise PitchrankError(f"'{text}' must name {len(allowed)} different groups.")
        for name, choices in zip(row, allowed, strict=True):
            if name not in choices:
                raise PitchrankError(f"'{text}' sends {name} to the tie for {'/'.join(choices)}.")
        if given.setdefault(frozenset(row), row) is not row:
            raise PitchrankError(f"'{text}' has the same groups as an earlier entry.")
    numbers = {name: number for number, name in enumerate(groups)}
    rows = np.zeros((2 ** len(groups), len(allowed)), np.intp)
    for qualified in combinations(groups, len(allowed)):
        found = given.get(frozenset(qualified)) if listed else _matching(qualified, allowed)
        if found is None:
            raise PitchrankError(f"Nothing places the teams of groups {', '.join(qualified)}.")
        rows[sum(1 << numbers[name] for name in qualified)] = [numbers[name] for name in found]
    return rows


def _matching(qualified: Sequence[str], allowed: Sequence[Sequence[str]]) -> list[str] | None:
    """A group for each slot, by augmenting paths."""
    filled: dict[int, str] = {}

    def seat(name: str, tried: set[int]) -> bool:
        for slot, choices in enumerate(allowed):
            if name in choices and slot not in tried:
                tried.add(slot)
                if slot not in filled or seat(filled[slot], tried):
                    filled[slot] = name
                    return True
        return False

    if all(seat(name, set()) for name in qualified):
        return [filled[slot] for slot in range(len(allowed))]
    return None
