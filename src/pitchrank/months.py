"""Calendar months. A month is named by its first day."""

from calendar import monthrange
from datetime import date, datetime

from pitchrank.errors import PitchrankError


def month_of(day: date) -> date:
    return day.replace(day=1)


def shifted(month: date, count: int) -> date:
    """The month that comes `count` after this one."""
    year, place = divmod(12 * month.year + month.month - 1 + count, 12)
    return date(year, place + 1, 1)


def month_end(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


def months_between(first: date, last: date) -> list[date]:
    """Every month from that of `first` to that of `last`."""
    count = 12 * (last.year - first.year) + last.month - first.month + 1
    return [shifted(first, place) for place in range(count)]


def parse_day(text: str, *, starts: bool = False) -> date:
    """A date. A month stands for its last day, or for its first if it `starts` a period."""
    try:
        if text.count("-") > 1:
            return datetime.strptime(text, "%Y-%m-%d").date()
        month = datetime.strptime(text, "%Y-%m").date()
    except ValueError:
        raise PitchrankError(f"'{text}' is not a date like 2024-06-30 or 2024-06.") from None
    return month if starts else month_end(month)
