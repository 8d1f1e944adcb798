"""Who moved in a period, and why. Both come from the restated history."""

from dataclasses import dataclass
from datetime import date, timedelta

from pitchrank import clock
from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.months import month_end, month_of
from pitchrank.query.connection import System, fetch, find_system, find_team
from pitchrank.query.listing import Listing, Row, dated
from pitchrank.query.period_names import PeriodNames, with_period_names
from pitchrank.query.reasons import main_reason, reasons, with_examples
from pitchrank.query.remarks import explanations
from pitchrank.query.tables import Span, has_table, require_order, require_table
from pitchrank.text import change_decimals

UNSPLIT = "The whole change"


@dataclass(frozen=True)
class Period:
    """From the start of one day to the end of another."""

    since: date
    until: date
    notes: tuple[str, ...] = ()

    @property
    def eve(self) -> date:
        return self.since - timedelta(days=1)

    def __str__(self) -> str:
        if self.since.day != 1 or self.until != month_end(self.until):
            return f"from {self.since} to {self.until}"
        if self.since == month_of(self.until):
            return f"in {self.since:%B %Y}"
        return f"from {self.since:%B %Y} to {self.until:%B %Y}"

    @property
    def days(self) -> Row:
        return {"since": self.since, "until": self.until}


def ends(
    month: date | None, since: date | None, until: date | None
) -> tuple[date | None, date | None]:
    """A period that was given as a month, or by its ends."""
    if month and (since or until):
        raise PitchrankError("Give a month, or the ends of a period, but not both.")
    return (month_of(month), month_end(month)) if month else (since, until)


def movers(
    db: Database,
    system: str | None = None,
    since: date | None = None,
    until: date | None = None,
    top: int | None = None,
    everyone: bool = False,
) -> Listing:
    """Each with its main reason. By default, in the last month that had a match."""
    found = find_system(db, system)
    period = _period(db, found, since, until)
    values = {**period.days, "top": top, "everyone": everyone}
    columns, rows = fetch(db, "listings/movers.sql", system=found.name, **values)
    if rows:
        notes = dated(rows[0])
        _, told = reasons(db, found, [row["team"] for row in rows], period.days)
        rows = [row | main_reason(told, row["team"], row["rating_change"]) for row in rows]
    else:
        _require_ends(db, found, period)
        notes = ["No ranked team's rating moved." if everyone else "No ranked team played."]
        if not has_table(db, found, period.eve):
            notes = [f"No team was ranked on {period.eve}, so none has a move. Start later."]
    columns += ["reason", "reason_points"]
    listing = Listing(columns, rows, f"{found.name} movers {period}", [*notes, *period.notes])
    return with_period_names(db, listing, period.until)


def why(
    db: Database,
    name: str,
    system: str | None = None,
    since: date | None = None,
    until: date | None = None,
) -> Listing:
    """Rows whose `points` add up to the move. By default, in the last month that it played in."""
    team, found = find_team(db, name), find_system(db, system)
    period = _period(db, found, since, until, team)
    values = {"system": found.name, "team": team, **period.days}
    before, after = (
        db.rows("listings/team_on.sql", day=day, is_daily=found.is_daily, **values)[0]
        for day in (period.eve, period.until)
    )
    if after["rating"] is None or (before["rating"] is None and not found.is_sequential):
        _require_ends(db, found, period)
        had = "played" if found.is_sequential else f"a rank by {found.name}"
        day = period.until if after["rating"] is None else period.eve
        raise PitchrankError(f"{team} had not {had} on {day}. Choose other dates.")
    columns, rows = reasons(db, found, [team], period.days)
    notes = list(period.notes)
    if not any(row["part"] == "own_matches" for row in rows):
        notes.insert(0, f"{team} did not play.")
    if not found.is_sequential:
        whole = after["rating"] - before["rating"]
        rows.append({"part": "unsplit", "cause": "unsplit", "reason": UNSPLIT, "points": whole})
        notes.append(_why_unsplit(found))
    elif not found.is_daily:
        rows = with_examples(db, rows, values)
        notes += db.column("listings/explanations.sql", causes=[row["cause"] for row in rows])
    notes += explanations(rows)
    change = sum(row["points"] or 0 for row in rows)
    then = PeriodNames(db).on(period.until, team)
    title = f"{then} by {found.name} {period}: {_move(before, after, change)}"
    return Listing(columns, [{c: row.get(c) for c in columns} for row in rows], title, notes)


def _period(
    db: Database, system: System, since: date | None, until: date | None, team: str | None = None
) -> Period:
    require_order(since, until)
    span = Span.of(db, system)
    last, rated_until = span.last_match_date, span.rated_until
    if last is None or rated_until is None:
        raise PitchrankError(f"{system.name} has no restated month yet. Run `pitchrank run`.")
    if max(since or date.min, until or date.min) > month_end(clock.today()):
        raise PitchrankError("That period reaches into the future. Choose earlier dates.")
    if team and not (since or until):
        last = db.value("listings/last_played.sql", team=team, day=last) or last
    until = until or month_end(max(last, since or last))
    asked = Period(max(since or month_of(until), date(1, 2, 1)), until)
    whole = Period(month_of(asked.since), month_end(until))
    period = asked
    if not system.is_daily and asked != whole:
        note = f"{system.name} is ranked at month-ends, so this covers whole months."
        period = Period(whole.since, whole.until, (note,))
    if period.until <= rated_until or has_table(db, system, period.until):
        return period
    # Later matches are stored but not rated, as after a run with a past --as-of.
    if period.since > rated_until or period.until > month_end(rated_until):
        require_table(db, system, period.until)
    return Period(period.since, rated_until, (f"The ratings end on {rated_until}.",))


def _require_ends(db: Database, system: System, period: Period) -> None:
    require_table(db, system, period.until)
    if period.eve >= Span.of(db, system).first_match_date:
        require_table(db, system, period.eve)


def _move(before: Row, after: Row, change: float) -> str:
    decimals = change_decimals(after["rating"])
    last, change = round(after["rating"], decimals), round(change, decimals)
    start, end = (f"{rating:.{decimals}f}" for rating in (last - change, last))
    ranks = " to ".join(str(row["rank"] or "unranked") for row in (before, after))
    return f"rating {start} to {end} ({change:+.{decimals}f}), rank {ranks}"


def _why_unsplit(system: System) -> str:
    return (
        f"{system.name} is fitted to several years of results at once. It can show the change, the "
        "team's matches and what it expected when their month began. It cannot split the change "
        "among them, other teams' matches and the old matches that left its window. "
        "--system goals and Elo can."
    )
