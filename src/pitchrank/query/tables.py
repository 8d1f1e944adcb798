"""A system's table on a date, or the reason why there is none."""

from dataclasses import dataclass
from datetime import date, timedelta

from pitchrank import clock
from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.months import month_end, month_of
from pitchrank.query.connection import System, fetch, find_system
from pitchrank.query.listing import Listing, Row, dated
from pitchrank.query.period_names import with_period_names
from pitchrank.query.remarks import strength_or_achievement


@dataclass(frozen=True)
class Span:
    """What a system's tables cover. `has_month` is of the day that was asked about."""

    rated_until: date | None
    last_month: date | None
    last_match_date: date | None
    has_month: bool
    first_match_date: date
    first_published: date | None
    last_published: date | None

    @classmethod
    def of(cls, db: Database, system: System, day: date | None = None) -> "Span":
        _, [row] = fetch(db, "listings/span.sql", system=system.name, day=day)
        return cls(**row)


def ranking(
    db: Database,
    system: str | None = None,
    day: date | None = None,
    top: int | None = None,
    confederation: str | None = None,
    published: bool = False,
) -> Listing:
    """The newest published table or, for a day, the restated one or the one `published` by then."""
    found = find_system(db, system)
    if confederation is not None:
        _require_confederation(db, confederation)
    published = published or day is None
    values = {"system": found.name, "top": top, "confederation": confederation}
    columns, rows = fetch(
        db, "listings/ranking.sql", day=day or date.max, published=published, **values
    )
    if not rows:
        if published:
            _require_snapshot(db, found, day)
        elif day:
            require_table(db, found, day)
        who = f"No {confederation.upper()} team" if confederation else "No team"
        note = f"{who} is ranked: that takes a FIFA member with five matches against members."
        empty = Listing(columns, rows, f"{found.name} ranking", [note])
        return with_period_names(db, empty, "snapshot_date")
    first, notes = rows[0], dated(rows[0])
    how = "" if day is None else " (as published)" if published else " (restated)"
    if first["has_new_matches"] is False and any(row["rank_change"] for row in rows):
        notes.append(
            "No match is new this month: moves come from corrections, settings or FIFA's members."
        )
    shown = min(first["snapshot_date"], clock.today())
    notes += _three_rankings(found, rows)
    if day and day < month_of(clock.today()):
        notes += strength_or_achievement(found)
    listing = Listing(columns, rows, f"{found.name} ranking on {shown}{how}", notes)
    return with_period_names(db, listing, "snapshot_date")


def require_order(since: date | None, until: date | None) -> None:
    if since and until and since > until:
        raise PitchrankError(f"--from {since} is after --to {until}. Swap them.")


def has_table(db: Database, system: System, day: date) -> bool:
    """Whether the system has a restated table with some ranked team at the end of the day."""
    return bool(db.value("listings/has_table.sql", system=system.name, day=day))


def require_table(db: Database, system: System, day: date) -> None:
    """Raise unless the system has a restated table, even an empty one, at the end of the day."""
    if has_table(db, system, day):
        return
    name, span = system.name, Span.of(db, system, day)
    if day > month_end(clock.today()):
        raise PitchrankError(f"{day} is in the future. Leave out the date for the newest ranking.")
    if day < span.first_match_date:
        raise PitchrankError(
            f"There is no table for {day}: the first match was on {span.first_match_date}."
        )
    if span.rated_until and day > span.rated_until:
        raise PitchrankError(
            f"There is no table for {day}: the ratings end on {span.rated_until}. "
            "Run `pitchrank run` to bring them up to date."
        )
    if not span.has_month:
        raise PitchrankError(
            f"{name} has no table for {day:%B %Y}. Add it with "
            f"`pitchrank backfill --system {name} --from {day:%Y-%m} --to {day:%Y-%m}`."
        )
    if not system.is_daily and day != month_end(day):
        raise PitchrankError(
            f"{name} has no table for {day}: it has one for the end of each month, such as "
            f"{month_of(day) - timedelta(days=1)} or {month_end(day)}. --system elo has one for "
            "any day, and --published gives the ranking that was in force."
        )


def _three_rankings(system: System, rows: list[Row]) -> list[str]:
    """How the ranks that stand side by side differ."""
    if system.is_daily or not any(row["elo_rank"] for row in rows):
        return []
    has_fifa = any(row["fifa_rank"] for row in rows)
    fifa = ", and FIFA's also rewards a good schedule" if has_fifa else ""
    return [f"Our rank estimates strength; Elo's rewards results in big matches{fifa}."]


def _require_snapshot(db: Database, system: System, day: date | None) -> None:
    first = Span.of(db, system).first_published
    if first is None:
        raise PitchrankError(
            f"{system.name} has not been published yet. Run `pitchrank run` with a refit, or ask "
            "for a month's restated table with --date."
        )
    if day and day < first:
        raise PitchrankError(
            f"Nothing had been published by {day}: the first {system.name} ranking is from "
            f"{first}. Leave out --published for the restated table."
        )


def _require_confederation(db: Database, name: str) -> None:
    known = db.column("listings/confederations.sql")
    if name.upper() not in known:
        raise PitchrankError(
            f"No confederation is called '{name}'. Choose from: {', '.join(known)}."
        )
