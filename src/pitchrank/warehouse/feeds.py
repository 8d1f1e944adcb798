"""Storing accepted downloads, and reading back the history that they make."""

from collections.abc import Iterable
from datetime import date
from typing import Literal

import pandas as pd
import pyarrow as pa

from pitchrank.database import Database
from pitchrank.ratings.history import History
from pitchrank.registry import Registry
from pitchrank.sources.raw import RawFile
from pitchrank.validation.matches import teams_in
from pitchrank.validation.releases import Releases
from pitchrank.validation.review import Review
from pitchrank.warehouse import teams

Feed = Literal["results", "fifa", "squads"]


def read_matches(db: Database) -> pd.DataFrame:
    return db.frame("feeds/matches.sql")


def read_feed_matches(db: Database) -> pd.DataFrame:
    """The matches as the feed last gave them, without the user's edits."""
    return db.frame("feeds/feed_matches.sql")


def read_edited_matches(db: Database) -> pd.DataFrame | None:
    """The matches, if edits have made them differ from the feed's."""
    return read_matches(db) if db.value("feeds/is_edited.sql") else None


def read_squads(db: Database) -> pd.DataFrame:
    return db.frame("feeds/squad_values.sql")


def read_history(db: Database) -> History:
    return History(read_matches(db), db.frame("feeds/releases.sql"), read_squads(db))


def is_stored(db: Database, feed: Feed, inputs_key: str, day: date) -> bool:
    """Whether judging these files again today would only give what is stored."""
    return bool(db.value("feeds/is_stored.sql", feed=feed, inputs_key=inputs_key, day=day))


def store_results(db: Database, run_id: int, review: Review, registry: Registry) -> None:
    teams.learn_names(db, review.learnt)
    in_feed = teams_in(review.matches) | teams_in(review.overruled) | teams_in(review.fixtures)
    teams.store_teams(db, registry, in_feed, review.renames)
    db.run(
        "feeds/merge_matches.sql",
        # DuckDB reads Arrow's text in place, and pandas's only through Python objects.
        incoming=pa.Table.from_pandas(registry.describe(review.matches), preserve_index=False),
        overruled=registry.describe(review.overruled),
    )
    db.run(
        "feeds/store_review.sql",
        run_id=run_id,
        announced=registry.describe(review.fixtures),
        changes=review.changes,
        noticed=review.notices,
        about_edits=review.edit_notices,
    )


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
    feed: Feed,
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
