"""Whatever a feed or a user wrote stays text, in a terminal or a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def plain(text: object) -> str:
    """The text without anything that would steer a terminal."""
    return CONTROL_CHARACTERS.sub("\N{REPLACEMENT CHARACTER}", str(text))


def whole_percents(chances: Sequence[float]) -> list[int]:
    """Chances that sum to 1, rounded so that they sum to 100: the largest remainders go up."""
    percents = [int(100 * chance) for chance in chances]
    by_remainder = sorted(range(len(chances)), key=lambda at: percents[at] - 100 * chances[at])
    for at in by_remainder[: 100 - sum(percents)]:
        percents[at] += 1
    return percents


def write_csv(file: TextIO, header: Iterable[str], rows: Iterable[Iterable[Any]]) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(_inert, header))
    writer.writerows(map(_inert, row) for row in rows)


def _inert(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return plain("'" + value if value.startswith(FORMULA_STARTS) else value)
