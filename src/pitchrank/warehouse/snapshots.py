"""Turning ratings into ranked, dated snapshots."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date
from typing import Literal

import numpy as np
import pandas as pd

from pitchrank.database import Database
from pitchrank.ratings.system import Estimate

Kind = Literal["published", "backfill"]
Method = Literal["elo", "nuts", "mode"]

PUBLISHED_COLUMNS = ["rating", "rating_sd", "attack", "defence", "inconsistency"]
INTERVAL = [0.05, 0.95]


@dataclass(frozen=True)
class Provenance:
    """Where a snapshot comes from."""

    run_id: int
    system: str
    kind: Kind
    method: Method
    inputs_key: str = ""
    fit_id: int | None = None


@dataclass(frozen=True)
class OpenMonth:
    """A month with no published snapshot, and the backfill that it has, if any."""

    month_end: date
    method: Method | None
    inputs_key: str | None


def standings(
    db: Database, dates: Sequence[date], last_match_date: date | None = None
) -> pd.DataFrame:
    """Every team's status on each date, which says whether it is ranked."""
    return db.frame("queries/standings.sql", dates=list(dates), last_match_date=last_match_date)


def ranked_teams(standing: pd.DataFrame) -> list[str]:
    return sorted(standing.loc[standing["status"] == "ranked", "team"])


def newest_published(db: Database) -> date | None:
    return _day(db, "select max(snapshot_date) from snapshots where kind = 'published'")


def first_published(db: Database) -> date | None:
    return _day(db, "select min(snapshot_date) from snapshots where kind = 'published'")


def first_stale(db: Database) -> date | None:
    return _day(db, "select min(snapshot_date) from snapshots where inputs_key = 'stale'")


def open_month_ends(db: Database, name: str, since: date, until: date) -> list[OpenMonth]:
    rows = db.rows("queries/open_month_ends.sql", system=name, since=since, until=until)
    return [OpenMonth(**row) for row in rows]


def exists(db: Database, source: Provenance, day: date) -> bool:
    return bool(db.value("queries/snapshot_exists.sql", day=day, **asdict(source)))


def add(db: Database, source: Provenance, standing: pd.DataFrame, estimate: Estimate) -> None:
    """Snapshot an estimate on the one date of `standing`."""
    ratings = estimate.teams.filter(PUBLISHED_COLUMNS)
    if estimate.draws is not None:
        draws = pd.DataFrame(estimate.draws, columns=ratings.index, dtype=float)
        ratings = ratings.join(_intervals(draws, ranked_teams(standing)))
    rated = standing.join(ratings, on="team", how="inner")
    db.run("queries/add_snapshots.sql", rated=rated, **asdict(source))


def add_elo_month_ends(
    db: Database, source: Provenance, standing: pd.DataFrame, dates: Sequence[date]
) -> None:
    """Snapshot the stored Elo history on some of the dates of `standing`."""
    wanted = standing[standing["snapshot_date"].isin(pd.to_datetime(dates))]
    rated = db.frame("queries/elo_month_ends.sql", system=source.system, standing=wanted)
    db.run("queries/add_snapshots.sql", rated=rated, **asdict(source))


def _intervals(draws: pd.DataFrame, ranked: Sequence[str]) -> pd.DataFrame:
    """Ratings' intervals and, from ranking each joint draw, ranks' and the chance of being best."""
    ratings = pd.DataFrame(
        np.quantile(draws, INTERVAL, axis=0).T, draws.columns, ["rating_low", "rating_high"]
    )
    ranks = draws.filter(ranked).rank(axis="columns", ascending=False, method="first")
    low, high = np.quantile(ranks, INTERVAL, axis=0, method="inverted_cdf")
    by_rank = {"rank_low": low, "rank_high": high, "p_best": (ranks == 1).mean()}
    return ratings.join(pd.DataFrame(by_rank, index=ranks.columns))


def _day(db: Database, query: str) -> date | None:
    day: date | None = db.value(query)
    return day
