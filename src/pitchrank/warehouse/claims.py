"""Storing each source's claims, and the matches that reconciling makes of them."""

import pandas as pd
import pyarrow as pa

from pitchrank.database import Database
from pitchrank.registry import Registry
from pitchrank.validation.matches import teams_in
from pitchrank.validation.review import Review
from pitchrank.warehouse import teams


def replace_claims(db: Database, source: str, claims: pd.DataFrame) -> None:
    """Each claim has the `run_id` that brought it."""
    db.run("claims/replace.sql", source=source, incoming=arrow(claims))


def store_feed(db: Database, review: Review, registry: Registry) -> None:
    """The feed's download replaces all its claims. A retraction goes back to its files."""
    claims = pd.concat([review.matches, review.fixtures], ignore_index=True)
    replace_claims(db, "feed", claims.astype({"awarded": "boolean"}).assign(run_id=0))
    teams.learn_names(db, review.learnt)
    teams.store_teams(db, registry, teams_in(claims), review.renames)
    renames = pd.DataFrame(review.renames.items(), columns=["old_name", "new_name"])
    db.run("claims/store_feed.sql", renames=renames)


def add_notices(db: Database, run_id: int, notices: pd.DataFrame) -> list[str]:
    """Keep the notices, each with its `kind` and `message`, and give those that are new."""
    return db.column("claims/add_notices.sql", run_id=run_id, noticed=notices)


def arrow(rows: pd.DataFrame) -> pa.Table:
    """DuckDB reads Arrow's text in place, and pandas's only through Python objects."""
    return pa.Table.from_pandas(rows, preserve_index=False)
