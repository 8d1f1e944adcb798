"""The record of what each system forecast, and from which estimate."""

from collections.abc import Mapping
from datetime import date

import pandas as pd

from pitchrank.database import Database
from pitchrank.ratings.keys import content_key
from pitchrank.ratings.system import OUTCOMES, Estimate, RatingSystem
from pitchrank.warehouse import estimates


def newest_estimates(db: Database) -> dict[str, Estimate]:
    """The estimate that each system published last."""
    rows = db.run("queries/newest_estimates.sql").fetchall()
    return {system: estimates.decode(text) for system, text in rows}


def add_forecaster(
    db: Database, run_id: int, name: str, estimate: Estimate, day: date, last_match_date: date
) -> None:
    """Make this the estimate that the system forecasts from, unless it is already."""
    key = content_key(estimates.encode(estimate))
    estimates.save(db, key, estimate)
    db.run(
        "queries/add_forecaster.sql",
        run_id=run_id,
        system=name,
        made_on=day,
        last_match_date=last_match_date,
        estimate_key=key,
    )


def forecast_pending(
    db: Database, run_id: int, systems: Mapping[str, RatingSystem], day: date
) -> None:
    """Forecast the announced fixtures, and the matches that came with no announcement."""
    pending = db.frame("queries/unforecast.sql", day=day)
    for (name, key), fixtures in pending.groupby(["system", "estimate_key"]):
        if name in systems and (estimate := estimates.load(db, key)):
            chances = systems[name].forecast(estimate, fixtures)[OUTCOMES]
            add_forecasts(db, run_id, fixtures.join(chances))


def add_forecasts(db: Database, run_id: int, forecasts: pd.DataFrame) -> None:
    db.run("queries/add_forecasts.sql", run_id=run_id, new_forecasts=forecasts)
