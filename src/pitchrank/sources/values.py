"""Numbers and booleans as people and spreadsheets write them."""

import math
import re
import unicodedata
from functools import partial

import pandas as pd

from pitchrank.sources.tables import by_value

TRUE = {"true", "t", "yes", "y", "1", "1.0", "wahr", "vrai", "verdadero", "verdadeiro", "vero"}
FALSE = {"false", "f", "no", "n", "0", "0.0", "falsch", "faux", "falso"}
BOOLEANS = dict.fromkeys(TRUE, 1.0) | dict.fromkeys(FALSE, 0.0)
# By decimal mark: a sign, digits that may be grouped in threes, a fraction and an exponent.
NUMBERS = {
    mark: re.compile(
        rf"([+-]?(?:\d+|[1-9]\d{{0,2}}(?:[{group} '\u2019]\d{{3}})+))"
        rf"(?:[{mark}](\d*))?([eE][+-]?\d{{1,2}})?",
        re.ASCII,
    )
    for mark, group in (".,", ",.")
}


def read_booleans(cells: pd.Series) -> pd.Series:
    """1 or 0, and NaN where a cell is neither true nor false."""
    return by_value(cells, lambda cell: BOOLEANS.get(cell.lower(), math.nan), "float64")


def read_numbers(cells: pd.Series, largest: float) -> pd.Series:
    """The cells as floats, NaN where one is no number.

    The decimal mark is the one under which more cells are numbers up to `largest`. When both
    fit, as in a column of 1,870 and 976, the mark groups thousands.
    """
    readings = (by_value(cells, partial(_number, mark), "float64") for mark in NUMBERS)
    return max(readings, key=lambda read: ((read <= largest).sum(), read.sum()))


def _number(mark: str, cell: str) -> float:
    if not (parts := NUMBERS[mark].fullmatch(unicodedata.normalize("NFKC", cell))):
        return math.nan
    whole, fraction, exponent = parts.groups("")
    return float(f"{re.sub(r'[^+0-9-]', '', whole)}.{fraction}{exponent}")
