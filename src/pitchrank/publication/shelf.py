"""Putting a finished publication in force at one stroke, and retiring those before it.

Each publication is a folder of its own. `current` links to one of them, and `rankings.duckdb`,
`parquet` and `report` link into `current`, so replacing that one link switches all three. An
analyst's connection keeps its own folder, where its writes cannot harm a later publication.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

import duckdb
from pydantic import BaseModel, ValidationError

from pitchrank.database import Database
from pitchrank.files import differing, flush, is_locked, replacing
from pitchrank.home import Home
from pitchrank.warehouse.contents import file_hash, new_stamp

DATABASE = "rankings.duckdb"
ENTRIES = (DATABASE, "parquet", "report")
MANIFEST = "publication.json"
DRAFT = "draft"
CHANGING = ("health", "sibling", Path(MANIFEST).stem)


class Manifest(BaseModel):
    run_id: int = 0
    content_key: str = ""
    published_snapshots: int = 0
    sha256: str = ""
    files: list[str] = []
    sizes: dict[str, int] = {}


def read_manifest(folder: Path) -> Manifest:
    """A publication's manifest. A missing or broken one matches nothing."""
    try:
        return Manifest.model_validate_json((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, ValidationError):
        return Manifest()


def in_force(home: Home, content_key: str) -> Path | None:
    """The publication's folder, if it has this key, and is whole and as it was written."""
    linked = home.current.is_symlink() and all((home.folder / e).is_symlink() for e in ENTRIES)
    folder = home.current.resolve()
    is_same = linked and read_manifest(folder).content_key == content_key
    return folder if is_same and _is_untouched(folder) else None


def copy(publication: Path, folder: Path) -> None:
    """The Parquet files are only ever replaced, so the two can share them."""

    def copy_file(path: str, to: str) -> None:
        if path.endswith(".parquet"):
            with suppress(OSError):  # not every disk has links
                os.link(path, to)
                return
        shutil.copy2(path, to)

    shutil.copytree(publication, folder, copy_function=copy_file, dirs_exist_ok=True)


@contextmanager
def new_publication(home: Home, manifest: Manifest) -> Iterator[Path]:
    """An empty folder, which is put in force if the block fills it without failing."""
    draft = home.publications / DRAFT
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        yield draft
        _seal(draft, manifest)
        folder = draft.rename(home.publications / new_stamp())
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    _switch(home, folder)
    for earlier in _earlier(home):
        _retire(home, earlier)


def analyst_files(home: Home) -> list[str]:
    """The earlier publications that are kept for what an analyst did to them."""
    kept = [*home.set_aside.glob("*"), *_earlier(home)]
    return sorted(str(path.relative_to(home.folder)) for path in kept)


def _seal(folder: Path, manifest: Manifest) -> None:
    (folder / DATABASE).chmod(0o444)
    for path in [folder / DATABASE, *folder.glob("parquet/*")]:
        flush(path)
    # The report's two small files of status are replaced between publications.
    fixed = (path for path in folder.rglob("*") if path.is_file() and path.stem not in CHANGING)
    manifest.sizes = {path.relative_to(folder).as_posix(): path.stat().st_size for path in fixed}
    manifest.sha256, manifest.files = _sha256(folder), _files(folder)
    with replacing(folder / MANIFEST) as partial:
        partial.write_text(manifest.model_dump_json(indent=1), "utf-8")


def _switch(home: Home, folder: Path) -> None:
    # Early DuckDB 1.x clients keep their log beside the link, where it would spoil the next file.
    stray_log = home.folder / f"{DATABASE}.wal"
    if stray_log.exists():
        beside = home.current / stray_log.name
        fits = home.published.is_symlink() and home.current.exists() and not beside.exists()
        stray_log.rename(beside if fits else _aside(home, folder.name) / stray_log.name)
    links = {home.current: folder.relative_to(home.folder)}
    links |= {home.folder / entry: Path(home.current.name, entry) for entry in ENTRIES}
    for link, target in links.items():
        if link.exists() and not link.is_symlink():  # a copy of the home followed the links
            link.rename(_aside(home, folder.name) / link.name)
        partial = link.with_name(f"{link.name}.partial")
        partial.unlink(missing_ok=True)
        partial.symlink_to(target)
        partial.replace(link)


def _earlier(home: Home) -> list[Path]:
    in_use = (home.current.resolve(), home.publications.resolve() / DRAFT)
    return [path for path in home.publications.glob("*/") if path.resolve() not in in_use]


def _retire(home: Home, folder: Path) -> None:
    if _has_writer(folder):
        return
    if _is_untouched(folder):
        # Renamed first, so that a kill in mid-deletion does not look like an analyst's change.
        shutil.rmtree(folder.rename(home.publications / DRAFT))
    else:
        home.set_aside.mkdir(exist_ok=True)
        folder.rename(home.set_aside / f"{folder.name}-{new_stamp()[-6:]}")


def _has_writer(folder: Path) -> bool:
    try:
        with Database.open(folder / DATABASE, read_only=True):
            return False
    except duckdb.ConnectionException:  # the writer is in this process
        return True
    except duckdb.Error:
        return is_locked(folder / DATABASE, against_readers=True)


def _is_untouched(folder: Path) -> bool:
    manifest = read_manifest(folder)
    whole = DATABASE in manifest.files and _files(folder) == manifest.files
    return whole and not differing(folder, manifest.sizes) and _sha256(folder) == manifest.sha256


def _files(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("[!.]*") if path.name != MANIFEST)
    return sorted(path.relative_to(folder).as_posix() for path in paths)


def _sha256(folder: Path) -> str:
    path = (folder / DATABASE).resolve()
    return _file_sha256(path, path.stat().st_ctime_ns)


@lru_cache(maxsize=4)
def _file_sha256(path: Path, changed_at: int) -> str:
    """A run reads a database once, unless it has been written to since."""
    return file_hash(path)


def _aside(home: Home, name: str) -> Path:
    folder = home.set_aside / f"before-{name}"
    folder.mkdir(parents=True, exist_ok=True)
    return folder
