"""Keeping a few things from a long series, thickly near its end and thinly before."""

from collections.abc import Mapping
from typing import TypeVar

Item = TypeVar("Item")


def spread(times: Mapping[Item, float], periods: Mapping[int, int]) -> set[Item]:
    """The last item of each of the last few periods of each length that have any.

    `times` ascend. `periods` gives, for a length in the same unit, how many periods count.
    """
    kept: set[Item] = set()
    for length, count in periods.items():
        ends = {time // length: item for item, time in times.items()}
        kept.update(list(ends.values())[-count:])
    return kept
