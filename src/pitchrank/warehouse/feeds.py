"""Storing accepted downloads, and reading back the history that they make."""

from collections.abc import Iterable
from datetime import date

import pandas as pd

from pitchrank.database import Database
from pitchrank.ratings.history import History
from pitchrank.sources.raw import RawFile
from pitchrank.validation.releases import Releases


def read_matches(db: Database) -> pd.DataFrame:
    return db.frame("feeds/matches.sql")


def read_feed_matches(db: Database) -> pd.DataFrame:
    """The matches as the feed last gave them."""
    return db.frame("feeds/feed_matches.sql")


def read_squads(db: Database) -> pd.DataFrame:
    return db.frame("feeds/squad_values.sql")


def read_history(db: Database) -> History:
    return History(read_matches(db), db.frame("feeds/releases.sql"), read_squads(db))


def is_stored(db: Database, feed: str, inputs_key: str, day: date) -> bool:
    """Whether judging these files again today would only give what is stored."""
    return bool(db.value("feeds/is_stored.sql", feed=feed, inputs_key=inputs_key, day=day))


def store_releases(db: Database, releases: Releases, from_table: bool, is_all: bool) -> int:
    """Gives how many releases were withdrawn. `is_all` is false if a file could not be fetched."""
    withdrawn = []
    if is_all and releases.listed:
        listed = pd.DataFrame({"release_date": releases.listed})
        withdrawn = db.column("feeds/withdraw_releases.sql", listed=listed, from_table=from_table)
    db.run(
        "feeds/merge_releases.sql",
        incoming=releases.rows.assign(from_table=from_table),
        is_whole=not releases.problem,
    )
    return len(set(withdrawn))


def record_download(
    db: Database,
    run_id: int,
    feed: str,
    files: Iterable[RawFile],
    inputs_key: str,
    quarantine: pd.DataFrame,
    recheck_on: date | None = None,
) -> None:
    received = [(file.name, file.origin, file.sha256) for file in files]
    db.run(
        "feeds/record_download.sql",
        run_id=run_id,
        feed=feed,
        inputs_key=inputs_key,
        recheck_on=recheck_on,
        received=pd.DataFrame(received, columns=["file", "origin", "sha256"]),
        held_back=quarantine,
    )
