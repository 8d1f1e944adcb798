"""Calendar months. A month is named by its first day."""

from datetime import date, timedelta


def month_of(day: date) -> date:
    return day.replace(day=1)


def shifted(month: date, count: int) -> date:
    """The month that comes `count` after this one."""
    year, place = divmod(12 * month.year + month.month - 1 + count, 12)
    return date(year, place + 1, 1)


def month_end(day: date) -> date:
    return shifted(day, 1) - timedelta(days=1)


def months_between(first: date, last: date) -> list[date]:
    """Every month from that of `first` to that of `last`."""
    count = 12 * (last.year - first.year) + last.month - first.month + 1
    return [shifted(first, place) for place in range(count)]
