"""Dates in any spelling that their column leaves in no doubt."""

from functools import reduce

import pandas as pd

from pitchrank.sources.tables import TextTable, refusal

TIME = r"(?i)[T ,]+\d{1,2}:\d\d(:\d\d(\.\d+)?)? ?([ap]m)? ?(Z|UTC|GMT|[+-]\d\d(:?\d\d)?)?$"
WEEKDAY = r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? "
ORDINAL = r"(?i)(\d)(st|nd|rd|th)\b"
SEPARATORS = r"[-/., ]+"
YEAR_LAST = r"^\d{1,2} \d{1,2} \d{4}$"
FORMATS = ["%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%Y %b %d"]
SHORT_YEAR_FORMATS = ["%d %m %y", "%m %d %y", "%y %m %d", "%d %b %y", "%b %d %y"]
SPREADSHEET_EPOCH = "1899-12-30"
# Up to this share of a column's telling dates may point the other way, and are typing errors.
STRAY_SHARE = 0.01


def read_dates(table: TextTable, column: str, day_first: bool | None = None) -> pd.Series:
    """The column as dates, NaT where a cell is no date. Refuses the file rather than guess.

    With `day_first` the user has given the order, and a two-digit year is from 1969 to 2068.
    """
    cells = table.cells[column]
    codes, values = pd.factorize(cells)
    written = pd.Series(values)
    dates = _parse(written, "%Y-%m-%d")
    if (others := dates.isna() & (written != "")).any():
        dates = dates.fillna(_other_spellings(table, column, written[others], day_first))
    return pd.Series(dates.to_numpy()[codes], index=cells.index)


def _other_spellings(
    table: TextTable, column: str, written: pd.Series, day_first: bool | None
) -> pd.Series:
    def doubt(among: pd.Series, cause: str) -> Exception:
        cells = table.cells[column]
        line = cells.isin(written[among.index]).idxmax()
        where = f"the date {cells[line]} in line {line} {cause}"
        return refusal(table.file, where, "Save the dates as YYYY-MM-DD")

    bare = written.replace({TIME: "", WEEKDAY: "", ORDINAL: r"\1"}, regex=True)
    words = bare.str.replace(SEPARATORS, " ", regex=True).str.strip(" '")
    words = words.replace({r"^(\d{4})(\d\d)(\d\d)$": r"\1 \2 \3", "Sept ": "Sep "}, regex=True)
    serial = _day_numbers(bare, table.cells[column].nunique())
    if day_first is not None:
        order = "%d %m" if day_first else "%m %d"
        given = (f"{order} %y", f"{order} %Y", "%d %b %y", "%b %d %y")
        return _parse(words, *given, *FORMATS).fillna(serial)
    if (short := _parse(words, *SHORT_YEAR_FORMATS).notna()).any():
        raise doubt(words[short], "has a two-digit year, so its century is in doubt")

    dates = _parse(words, *FORMATS)
    # A spreadsheet may rewrite some of a column, so each separator must speak for itself.
    year_last = words[words.str.match(YEAR_LAST)]
    for _, group in year_last.groupby(bare.str.replace(r"[\d ]", "", regex=True)):
        if (read := _day_or_month_first(group)) is None:
            unsure = _parse(group, "%d %m %Y").notna() & _parse(group, "%m %d %Y").notna()
            raise doubt(group[unsure] if unsure.any() else group, "may be day-first or month-first")
        dates = dates.fillna(read)
    return dates.fillna(serial)


def _day_or_month_first(words: pd.Series) -> pd.Series | None:
    day_first, month_first = _parse(words, "%d %m %Y"), _parse(words, "%m %d %Y")
    for one, other in ((day_first, month_first), (month_first, day_first)):
        for_it, against = (one.notna() & other.isna()).sum(), (other.notna() & one.isna()).sum()
        if one.equals(other) or (for_it and against <= STRAY_SHARE * for_it):
            return one
    return None


def _day_numbers(written: pd.Series, distinct: int) -> pd.Series:
    """A spreadsheet's serial numbers, if most of the column is made of them."""
    numbers = written[written.str.fullmatch(r"[0-9]{1,5}(\.0+)?")].astype(float)
    if (numbers >= 10_000).sum() <= distinct / 2:
        numbers = numbers[:0]
    return pd.to_datetime(numbers, unit="D", origin=SPREADSHEET_EPOCH).dt.as_unit("us")


def _parse(written: pd.Series, *formats: str) -> pd.Series:
    """Each cell by the first of the formats that fits it."""
    # pandas reads "now" and "today" whatever the format.
    written = written.where(written.str.contains(r"\d"))
    readings = (pd.to_datetime(written, format=form, errors="coerce") for form in formats)
    return reduce(pd.Series.fillna, (dates.dt.as_unit("us") for dates in readings))
