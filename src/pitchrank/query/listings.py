"""The questions that the commands and the reader put to the published database."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

import duckdb

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.query.connection import find_system, find_team

Row = dict[str, Any]


@dataclass(frozen=True)
class Listing:
    """Rows, with a title and the notes that a reader needs to take them rightly."""

    columns: list[str]
    rows: list[Row]
    title: str = ""
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Wording:
    title: str
    if_empty: str
    if_not_newest: str


def ranking(
    db: Database,
    system: str | None = None,
    day: date | None = None,
    top: int | None = None,
    confederation: str | None = None,
) -> Listing:
    """Without a system, this takes the default or, before its history begins, the next."""
    system = find_system(db, system or db.value("listings/system_on.sql", day=day))
    if confederation:
        known = db.column("select distinct upper(confederation) from teams order by all")
        if confederation.upper() not in known:
            raise PitchrankError(
                f"No confederation is called '{confederation}'. "
                f"Choose from: {', '.join(filter(None, known))}."
            )
    values = {"system": system, "day": day, "top": top, "confederation": confederation}
    columns, rows = _fetch(db, "listings/ranking.sql", **values)
    if rows:
        first = rows[0]
        backfilled = " (backfilled)" if first["kind"] == "backfill" else ""
        title = f"{system} ranking on {first['snapshot_date']}{backfilled}"
        notes = dated(first)
        if first["has_new_matches"] is False and any(row["rank_change"] for row in rows):
            notes.append("No match is new this month: moves come from corrections or refitting.")
        return Listing(columns, rows, title, notes)
    start = db.value("select min(snapshot_date) from snapshots where system = $s", s=system)
    if day and day < start:
        raise PitchrankError(
            f"{system} has no snapshot before {start}. Choose a later date, or add earlier "
            f"months with `pitchrank backfill --system {system} --from {day}`."
        )
    note = "No team is ranked: that takes a FIFA member with five matches against members."
    return Listing(columns, rows, f"{system} ranking", [note])


def team_ratings(db: Database, name: str) -> Listing:
    team = find_team(db, name)
    return Listing(*_fetch(db, "listings/team_ratings.sql", team=team), team)


def team_history(
    db: Database, name: str, system: str | None = None, top: int | None = None
) -> Listing:
    team, system = find_team(db, name), find_system(db, system)
    columns, rows = _fetch(db, "listings/team_history.sql", team=team, system=system, top=top)
    notes = dated(rows[0]) if rows else [f"{team} has not been ranked."]
    return Listing(columns, rows, f"Month by month, by {system}", notes)


def team_matches(db: Database, name: str, top: int | None = None) -> Listing:
    team = find_team(db, name)
    return Listing(*_fetch(db, "listings/team_matches.sql", team=team, top=top), "Matches")


def movers(
    db: Database, system: str | None = None, month: date | None = None, top: int | None = None
) -> Listing:
    words = Wording("movers", "No team's rank changed.", "No later match has changed a rank.")
    return _one_month(db, "listings/movers.sql", words, system, month, top)


def disagreements(
    db: Database, system: str | None = None, month: date | None = None, top: int | None = None
) -> Listing:
    words = Wording(
        "against FIFA",
        "Nothing to compare: that takes a snapshot whose FIFA release is at most 60 days newer, "
        "and a year older, than its last match.",
        "Later months are not comparable: their data and FIFA's are too far apart.",
    )
    return _one_month(db, "listings/disagreements.sql", words, system, month, top)


def prediction(
    db: Database, home: str, away: str, neutral: bool = False, system: str | None = None
) -> Listing:
    home, away, system = find_team(db, home), find_team(db, away), find_system(db, system)
    if home == away:
        raise PitchrankError(f"Both names mean {home}. Give two different teams.")
    values = {"home": home, "away": away, "neutral": neutral, "system": system}
    columns, rows = _fetch(db, "listings/pairing.sql", **values)
    if not rows:
        raise PitchrankError(
            f"There is no forecast for {home} against {away}. Both must be FIFA members, "
            "or have played in the last four years."
        )
    ground = "on neutral ground" if neutral else f"with {home} at home"
    note = f"By {system}, from the matches to {rows[0]['last_match_date']}."
    return Listing(columns, rows, f"{home} against {away}, {ground}", [note])


def query(db: Database, sql: str) -> Listing:
    """A user's own SQL."""

    try:
        result = db.connection.sql(sql)
        if result is None:
            return Listing([], [])
        columns = result.select("*").columns  # this renames repeated columns
        return Listing(columns, [dict(zip(columns, row, strict=True)) for row in result.fetchall()])
    except duckdb.Error as error:
        raise PitchrankError(
            f"{error}\nThe database is read-only; `pitchrank dictionary` lists what it holds."
        ) from error


def dated(row: Row) -> list[str]:
    """How old the two sides of a ranking are."""
    last, release = row["last_match_date"], row["fifa_release_date"]
    if release is None:
        return [f"Matches to {last}. There is no FIFA release to set beside them."]
    notes = [f"Matches to {last}; FIFA's release of {release}."]
    if row.get("comparable") is False:
        days = (release - last).days
        side = "newer" if days > 0 else "older"
        notes.append(
            f"Not comparable: that release is {abs(days):,} days {side} than the last match, "
            "so a gap may be lag and not disagreement."
        )
    return notes


def _one_month(
    db: Database, path: str, words: Wording, system: str | None, month: date | None, top: int | None
) -> Listing:
    """A month's rows, by default those of the last month that has any."""
    system = find_system(db, system)
    columns, rows = _fetch(db, path, system=system, day=month, top=top)
    if not rows:
        return Listing(columns, rows, f"{system} {words.title}", [words.if_empty])
    shown, notes = rows[0]["month"], dated(rows[0])
    newest = db.value("select max(month) from snapshots where system = $s", s=system)
    if month is None and shown < newest:
        notes.append(words.if_not_newest)
    return Listing(columns, rows, f"{system} {words.title} in {shown:%B %Y}", notes)


def _fetch(db: Database, path: str, **values: Any) -> tuple[list[str], list[Row]]:
    try:
        rows = db.rows(path, **values)
    except (duckdb.BinderException, duckdb.CatalogException) as error:
        raise PitchrankError(
            "Another version of pitchrank published this database. Run `pitchrank run`."
        ) from error
    return [column[0] for column in db.connection.description], rows
