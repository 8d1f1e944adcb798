"""Opening the published database, and finding a system or a team in it."""

import shlex
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import duckdb

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.home import Home
from pitchrank.names import likely_names, name_key
from pitchrank.query.listing import Row


@dataclass(frozen=True)
class System:
    """A published rating system."""

    name: str
    is_sequential: bool
    is_daily: bool


def require_published(home: Home) -> None:
    if home.published.exists():
        return
    otherwise = "give the --home and --dataset that you ran it with"
    if home.demo.published.exists():
        otherwise = f"look at the demo with --home {shlex.quote(str(home.demo.root))}"
    raise PitchrankError(
        f"Nothing is published in {home.folder} yet. Run `pitchrank run` first, or {otherwise}."
    )


def connect(home: Home) -> Database:
    """The publication in force, read-only. It stays as it is while the connection is open."""
    require_published(home)
    try:
        return Database.open(home.published.resolve(), read_only=True)
    except duckdb.Error as error:
        raise PitchrankError(
            f"{home.published} cannot be opened: {error}\n"
            "Close any read-write connection to it, or run `pitchrank run` to publish it again."
        ) from error


def require_row_count(top: int | None) -> None:
    if not 0 <= (top or 0) <= sys.maxsize:
        raise PitchrankError(f"top is a number of rows, and cannot be {top}.")


def fetch(db: Database, path: str, **values: Any) -> tuple[list[str], list[Row]]:
    """A query's columns and rows."""
    require_row_count(values.get("top"))
    try:
        rows = db.rows(path, **values)
    except (duckdb.BinderException, duckdb.CatalogException) as error:
        raise PitchrankError(
            "Another version of pitchrank published this database. Run `pitchrank publish`."
        ) from error
    return [column[0] for column in db.connection.description], rows


def rows_if_published(db: Database, path: str, **values: Any) -> list[Row]:
    """Just after an upgrade, a new table is still missing, and has no rows."""
    try:
        return db.rows(path, **values)
    except duckdb.CatalogException:
        return []


def find_system(db: Database, name: str | None, preferred: str = "") -> System:
    """The system of this name. Without a name, the `preferred` one if published, or the default."""
    known = {row["name"]: System(**row) for row in fetch(db, "listings/systems.sql")[1]}
    if name is not None and name.lower() not in known:
        raise PitchrankError(f"No system '{name}' is published. Choose from: {', '.join(known)}.")
    return known[name.lower()] if name else known.get(preferred, next(iter(known.values())))


def find_team(db: Database, spelling: str) -> str:
    """The team with this name, FIFA code or ISO code, whatever its case and accents."""
    return team_among(db.mapping("listings/team_names.sql"), spelling)


def team_among(teams: Mapping[str, str], spelling: str) -> str:
    """`teams` has each team under the keys of its spellings."""
    if team := teams.get(name_key(spelling)):
        return team
    remedy = nearest(spelling, teams) or "See `pitchrank table`."
    raise PitchrankError(f"No team is called '{spelling}'. {remedy}")


def nearest(spelling: str, names: Mapping[str, str]) -> str:
    """A question that offers the names whose keys are most like the spelling, or "" if none is."""
    suggestions = likely_names(spelling, names)[:5]
    return f"Did you mean {' or '.join(suggestions)}?" if suggestions else ""
