"""Building the published database and its Parquet files from the warehouse."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
import pandas as pd
import pyarrow as pa

from pitchrank.clock import now, today
from pitchrank.database import Database, literal, quoted
from pitchrank.publication import dictionary
from pitchrank.publication.carrying import Carrier
from pitchrank.publication.public import public_text
from pitchrank.publication.shelf import DATABASE
from pitchrank.validation.suites import require

Computed = Mapping[str, Callable[[Database], pd.DataFrame | pa.Table]]
"""For the tables whose rows come from Python, what gives them from the publication so far."""

CHECKS = ("published_rankings", "published_months", "published_moves", "published_pairings")


def build(
    warehouse: Database,
    folder: Path,
    carrier: Carrier,
    dataset: str,
    computed: Computed,
    ending: Mapping[str, object],
) -> None:
    """Write every published object, check the result, and export it.

    `ending` is how the present run will have ended if this publication is put in force.
    """
    with _attached(warehouse, folder) as db:
        carrier.clear(db)  # on its own, so that the new tables reuse the space
    with _attached(warehouse, folder) as db:
        guard = _create_guard(db, dataset)
        for name, path in dictionary.definitions().items():
            compute = computed.get(name)
            text = path.read_text("utf-8").replace("own_database", guard)
            values = {"today": today(), "dataset": dataset, "computed": compute and compute(db)}
            with carrier.making(db, name) as since:
                db.run(text, since=since, **values, **ending)
        carrier.save()
        dictionary.describe(db)
        for suite in CHECKS:
            require(db.frame(f"checks/{suite}.sql", **ending), suite)
        (folder / "parquet").mkdir()
        for row in db.rows("catalogue/objects.sql"):
            if row["column_names"]:
                _export(db, row["name"], folder)


def refresh_runs(warehouse: Database, folder: Path, ending: Mapping[str, object]) -> None:
    """In a copy of a publication, bring the log of runs up to date."""
    (folder / DATABASE).chmod(0o644)
    with _attached(warehouse, folder) as db:
        db.run(str(dictionary.definitions()["runs"]), **ending)
        dictionary.describe(db, only="runs")
        _export(db, "runs", folder)


@contextmanager
def _attached(warehouse: Database, folder: Path) -> Iterator[Database]:
    """A connection that writes to the folder's database, in a format that DuckDB 1.0 can read."""
    with Database(warehouse.connection.cursor()) as db:
        db.run(f"attach {literal(folder / DATABASE)} as rankings (storage_version 'v1.0.0')")
        try:
            db.run("catalogue/use_publication.sql")
            db.connection.create_function("public_text", public_text)
            with db.transaction():
                yield db
            db.connection.checkpoint()
        finally:
            with suppress(duckdb.Error):
                db.connection.remove_function("public_text")
            db.run("catalogue/leave_publication.sql")


def _create_guard(db: Database, dataset: str) -> str:
    """A macro that no other publication has, for the others to read as `own_database`.

    DuckDB looks for a macro's tables in the caller's database, where it may find another dataset's.
    It will not find this one, and its error then gives the name, which is the remedy.
    """
    name = f"USE the {dataset}'s database of {now():%Y-%m-%d %H:%M:%S} before calling its macros"
    guard = f"guards.{quoted(name)}()"
    db.run("drop schema if exists guards cascade; create schema guards")
    db.run(f"create macro {guard} as table select {literal(dataset)} as dataset")
    return guard


def _export(db: Database, name: str, folder: Path) -> None:
    path = folder / "parquet" / f"{name}.parquet"
    path.unlink(missing_ok=True)  # it may be a link that the last publication shares
    db.run(f"copy {quoted(name)} to {literal(path)}")
