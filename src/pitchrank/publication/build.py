"""Building the published database and its Parquet files from the warehouse."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from pitchrank.database import Database, literal, quoted
from pitchrank.health import today
from pitchrank.publication import dictionary
from pitchrank.publication.computed import Computed
from pitchrank.publication.shelf import DATABASE
from pitchrank.validation.suites import require

CHECKS = ("published_rankings", "published_months", "published_pairings")


def build(
    warehouse: Database, folder: Path, computed: Computed, ending: Mapping[str, object]
) -> None:
    """Write every published object, check the result, and export it.

    `ending` is how the present run will have ended if this publication is put in force.
    """
    with _attached(warehouse, folder) as db:
        for name, path in dictionary.definitions().items():
            compute = getattr(computed, name, None)
            db.run(str(path), today=today(), computed=compute and compute(db), **ending)
        dictionary.describe(db)
        for suite in CHECKS:
            require(db.frame(f"checks/{suite}.sql"), suite)
        (folder / "parquet").mkdir()
        for row in db.rows("queries/published_objects.sql"):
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
            db.run("use rankings")
            with db.transaction():
                yield db
            db.run("checkpoint rankings")
        finally:
            db.run("use warehouse; detach rankings")


def _export(db: Database, name: str, folder: Path) -> None:
    db.run(f"copy {quoted(name)} to {literal(folder / 'parquet' / f'{name}.parquet')}")
