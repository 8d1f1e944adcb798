"""What a run leaves in Prefect's UI.

Prefect shows a table's cells as plain text and its description as Markdown, so whatever came from
a feed goes only in cells.
"""

import json
import logging
import math
from collections.abc import Iterator
from dataclasses import dataclass

import httpx
from prefect.client.schemas.actions import ArtifactCreate
from prefect.context import FlowRunContext

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.health import Health
from pitchrank.home import Home
from pitchrank.query import moves, sources, tables
from pitchrank.query.connection import connect
from pitchrank.query.listing import Listing, Row

logger = logging.getLogger(__name__)

MAX_ROWS = 100
MAX_CELL_LENGTH = 300
MOVERS_EACH_WAY = 10
SAID_IN_DESCRIPTION = {
    "system",
    "month",
    "snapshot_date",
    "kind",
    "last_match_date",
    "fifa_release_date",
    "comparable",
    "has_new_matches",
}


@dataclass(frozen=True)
class Artifact:
    name: str
    description: str
    rows: list[Row]


def leave_artifacts(home: Home, run_id: int) -> None:
    """Attach tables to the current flow run. The run has published, so a failure is only logged."""
    context = FlowRunContext.get()
    assert context and context.flow_run
    try:
        with connect(home) as db:
            artifacts = [*_tables(db, run_id), *_about_sources(Health.read(home))]
        for table in artifacts:
            cells = [{name: _cell(value) for name, value in row.items()} for row in table.rows]
            context.client.create_artifact(
                ArtifactCreate(
                    type="table",
                    key=f"{home.dataset}-{table.name}",
                    description=table.description,
                    data=json.dumps(cells),
                    flow_run_id=context.flow_run.id,
                )
            )
    except (PitchrankError, httpx.HTTPError) as error:
        logger.warning("The run's artifacts were not left in Prefect: %s", error)


def _tables(db: Database, run_id: int) -> Iterator[Artifact]:
    yield _listed("top-20", tables.ranking(db, top=20))
    yield _listed("movers", moves.movers(db, top=MOVERS_EACH_WAY))
    yield _changes(db, run_id)
    yield _quarantine(db)
    fits = db.rows("estimates/newest_fits.sql")
    yield Artifact("diagnostics", "Each system's last fit." if fits else "Nothing is fitted.", fits)


def _about_sources(health: Health) -> Iterator[Artifact]:
    yield Artifact("sources", "Each source of matches.", sources.states(health).rows)
    rows = [{"dispute": line} for line in health.doubts + sources.disputes_in_words(health)]
    description = "The last year's results that wait, or whose score or teams are disputed."
    yield Artifact("disputes", description if rows else "No recent result is in dispute.", rows)


def _listed(name: str, listing: Listing) -> Artifact:
    shown = [column for column in listing.columns if column not in SAID_IN_DESCRIPTION]
    rows = [{column: row[column] for column in shown} for row in listing.rows]
    return Artifact(name, " ".join([f"{listing.title}.", *listing.notes]), rows)


def _changes(db: Database, run_id: int) -> Artifact:
    counts = db.rows("runs/count_changes.sql", run_id=run_id)
    totals = ", ".join(f"{row['kind']}: {row['changes']:,}" for row in counts)
    rows = db.rows("runs/describe_changes.sql", run_id=run_id, top=MAX_ROWS)
    description = f"Changes in this run ({totals})." if counts else "Nothing changed in this run."
    if len(rows) < sum(row["changes"] for row in counts):
        description += f" {len(rows)} are shown; `match_changes` and `notices` hold them all."
    return Artifact("changes", description, rows)


def _quarantine(db: Database) -> Artifact:
    rows = db.rows("runs/quarantine.sql", top=MAX_ROWS)
    total = max((row.pop("total") for row in rows), default=0)
    description = f"Rows held back from the current download: {total:,}."
    if len(rows) < total:
        description += f" {len(rows)} are shown; `quarantine` holds them all."
    return Artifact("quarantine", description, rows)


def _cell(value: object) -> object:
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return round(value, 3)
    return str(value)[:MAX_CELL_LENGTH]
