"""The time, in UTC. Whatever is stamped by the clock reads it here."""

from datetime import UTC, date, datetime


def now() -> datetime:
    return datetime.now(UTC)


def today() -> date:
    return now().date()


def stamp() -> str:
    """Now, to the second, as `status` shows it."""
    return now().strftime("%Y-%m-%d %H:%M:%S")
