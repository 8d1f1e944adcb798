"""Judge the squads' values: a table of them, or the players and valuations that add up to one."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

import pandas as pd

from pitchrank.names import name_key
from pitchrank.registry import Registry
from pitchrank.sources.dates import read_dates
from pitchrank.sources.raw import PLAYERS, SQUAD_VALUES, VALUATIONS, RawFile
from pitchrank.sources.squads import totals
from pitchrank.sources.tables import TextTable, by_value, read_table, refusal
from pitchrank.sources.values import read_numbers
from pitchrank.validation import gates
from pitchrank.validation.matches import days_ahead
from pitchrank.validation.quarantine import Quarantine, list_held

COLUMNS = ["value_date", "team", "value"]
HEADINGS = {"value_date": ["date", "value_date"], "value": ["value", "market_value_in_eur"]}
LARGEST_VALUE = 1e11
DAYS_AHEAD = 31
"""A month's values may be dated from the first day of the next."""
LEAST_KNOWN = 0.5
"""The share of the rows that must be of teams in the registry."""
LEAST_KEPT = 0.9
"""A download may have this share of the stored rows. A smaller one is likely to be cut off."""


@dataclass(frozen=True)
class SquadValues:
    rows: pd.DataFrame
    quarantine: pd.DataFrame
    recheck_on: date | None


def review_squads(
    files: list[RawFile], registry: Registry, stored: pd.DataFrame, now: datetime
) -> SquadValues:
    """Raises RefusedError if a file is broken, or the values fall far short of the `stored`."""
    named = {file.name: file for file in files}
    if SQUAD_VALUES in named:
        held = [Quarantine(read_table(named[SQUAD_VALUES], COLUMNS, HEADINGS))]
        rows, days = _valid_rows(held[0], "team", _teams(held[0].table, "team", registry), now)
    else:
        players = Quarantine(read_table(named[PLAYERS], ["player_id", "country_of_citizenship"]))
        columns = ["value_date", "player_id", "value"]
        held = [players, Quarantine(read_table(named[VALUATIONS], columns, HEADINGS))]
        teams = _players_teams(players, registry)
        rows, days = _valid_rows(held[1], "player_id", held[1].table.cells["player_id"], now)
        rows = rows.assign(team=rows["player_id"].map(teams)).dropna()
        rows = totals(rows) if len(rows) else rows
    rows = rows.loc[rows["value"] > 0, COLUMNS]
    _require_whole(files[-1], rows, stored)
    recheck_on = now.date() + timedelta(DAYS_AHEAD) if (days > DAYS_AHEAD).any() else None
    return SquadValues(rows, list_held(held), recheck_on)


def _teams(table: TextTable, column: str, registry: Registry) -> pd.Series:
    teams = by_value(table.cells[column], lambda name: registry.spellings.get(name_key(name)))
    if teams.notna().mean() < LEAST_KNOWN:
        cause = f"most rows' {column} is not in the registry"
        raise refusal(table.file, cause, "Check that it is the right file")
    return teams


def _players_teams(held: Quarantine, registry: Registry) -> pd.Series:
    """Each player's team, by his id. One with no citizenship is no fault, and has none."""
    cells = held.table.cells
    rows = cells[["player_id"]].assign(team=_teams(held.table, "country_of_citizenship", registry))
    rows = held.sift(rows[cells["country_of_citizenship"] != ""], "players")
    rows = held.keep_one(rows, ["player_id"], "player listed for two teams")
    return rows.set_index("player_id")["team"]


def _valid_rows(
    held: Quarantine, owner: str, owners: pd.Series, now: datetime
) -> tuple[pd.DataFrame, pd.Series]:
    """The valid values of teams or of players, and how many days ahead each row was dated."""
    table = held.table
    dates, values = (
        read_dates(table, "value_date"),
        read_numbers(table.cells["value"], LARGEST_VALUE),
    )
    rows = pd.DataFrame({"value_date": dates, owner: owners, "value": values})
    days = days_ahead(dates, now)
    checked = {"year": dates.dt.year.fillna(0), "days_ahead": days, "amount": values.fillna(-1)}
    valid = held.sift(rows.assign(owner=owners, **checked), "squad_values")[list(rows)]
    invalid = [*table.misshapen, *owners.dropna().index.difference(valid.index)]
    if gates.are_too_many(len(invalid), len(rows)):
        line = min(invalid)
        cause = f"{len(invalid):,} rows are invalid, the first in line {line}: {held.reasons[line]}"
        raise refusal(table.file, cause, "Fetch or save it again")
    return held.keep_one(valid, ["value_date", owner], "two values for one day"), days


def _require_whole(file: RawFile, rows: pd.DataFrame, stored: pd.DataFrame) -> None:
    if rows.empty:
        raise refusal(file, "it gives no squad a value", "Check that it is the right file")
    last, stored_last = rows["value_date"].max(), stored["value_date"].max()
    if len(rows) < LEAST_KEPT * len(stored) or last < stored_last:
        cause = (
            f"it gives {len(rows):,} squad values to {last:%F}, "
            f"where {len(stored):,} to {stored_last:%F} are stored"
        )
        raise refusal(file, cause, "If it is not cut off, run once with --accept-changes")
