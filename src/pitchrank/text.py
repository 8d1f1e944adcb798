"""Whatever a feed or a user wrote stays text, in a terminal or a spreadsheet."""

import csv
import math
import re
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def plain(text: object) -> str:
    """The text without anything that would steer a terminal."""
    return CONTROL_CHARACTERS.sub("\N{REPLACEMENT CHARACTER}", str(text))


def counted(count: int, noun: str) -> str:
    ending = "" if count == 1 else "es" if noun.endswith("ch") else "s"
    return f"{count:,} {noun}{ending}"


def rating_decimals(rating: float) -> int:
    """Ratings in the hundreds or more are shown as whole points."""
    return 0 if abs(rating) > 20 else 2


def change_decimals(rating: float) -> int:
    """For a move from or to this rating."""
    return rating_decimals(rating) + 1


def apportioned(numbers: Sequence[float], decimals: int) -> list[float]:
    """Numbers rounded so that they add up to their rounded sum: the largest remainders go up."""
    scaled = [number * 10**decimals for number in numbers]
    units = [math.floor(number) for number in scaled]
    by_remainder = sorted(range(len(units)), key=lambda at: units[at] - scaled[at])
    for at in by_remainder[: round(sum(scaled)) - sum(units)]:
        units[at] += 1
    return [unit / 10**decimals for unit in units]


def whole_percents(chances: Sequence[float]) -> list[int]:
    """Chances that sum to 1, rounded so that they sum to 100."""
    return [round(100 * share) for share in apportioned(chances, 2)]


def chance_text(chance: float, decimals: int = 1, rounded: float | None = None) -> str:
    """A percentage that is 0% or 100% only if the chance is exactly so, and else "<1%" or ">99%".

    `rounded` is the share to show, where several have been rounded to add up.
    """
    if chance in (0, 1):
        return f"{chance:.0%}"
    whole = 10 ** (decimals + 2)
    steps = round((chance if rounded is None else rounded) * whole)
    sign = "<" if steps < 1 else ">" if steps >= whole else ""
    return f"{sign}{min(max(steps, 1), whole - 1) / whole:.{decimals}%}"


def percent_texts(chances: Sequence[float]) -> list[str]:
    """Chances that sum to 1, as whole percentages that add up."""
    shares = zip(chances, whole_percents(chances), strict=True)
    return [chance_text(chance, 0, shown / 100) for chance, shown in shares]


def write_csv(file: TextIO, header: Iterable[str], rows: Iterable[Iterable[Any]]) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(inert, header))
    writer.writerows(map(inert, row) for row in rows)


def inert(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return plain("'" + value if value.startswith(FORMULA_STARTS) else value)
