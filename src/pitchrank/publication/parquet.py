"""A Parquet file for each published table and view."""

from pathlib import Path

from pitchrank.database import Database, literal, quoted

OPTIONS = "compression zstd, compression_level 1, write_bloom_filter false"


def export_all(db: Database, folder: Path) -> None:
    (folder / "parquet").mkdir()
    for row in db.rows("catalogue/objects.sql"):
        if row["column_names"]:
            export(db, row["name"], folder)


def export(db: Database, name: str, folder: Path) -> None:
    path = folder / "parquet" / f"{name}.parquet"
    path.unlink(missing_ok=True)  # it may be a link that the last publication shares
    db.run(f"copy {quoted(name)} to {literal(path)} ({OPTIONS})")
