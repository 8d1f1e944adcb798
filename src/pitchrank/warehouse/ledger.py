"""The record of what each system forecast, and from which estimate."""

from collections.abc import Mapping
from datetime import date

import pandas as pd

from pitchrank.database import Database
from pitchrank.keys import content_key
from pitchrank.ratings.system import OUTCOMES, Estimate, RatingSystem
from pitchrank.registry import Registry
from pitchrank.warehouse import estimates


def newest_estimates(db: Database, systems: Mapping[str, RatingSystem]) -> dict[str, Estimate]:
    """The estimate that each of these systems published last, if it has."""
    rows = db.run("queries/newest_estimates.sql").fetchall()
    stored = {(name, model): text for name, model, text in rows}
    return {
        name: estimates.decode(stored[name, system.model])
        for name, system in systems.items()
        if (name, system.model) in stored
    }


def add_forecaster(
    db: Database,
    run_id: int,
    name: str,
    system: RatingSystem,
    estimate: Estimate,
    day: date,
    last_match_date: date,
) -> None:
    """Make this the estimate that the system forecasts from, unless it is already."""
    key = content_key(estimates.encode(estimate))
    estimates.save(db, key, estimate)
    db.run(
        "queries/add_forecaster.sql",
        run_id=run_id,
        system=name,
        model=system.model,
        made_on=day,
        last_match_date=last_match_date,
        estimate_key=key,
    )


def forecast_pending(
    db: Database, run_id: int, systems: Mapping[str, RatingSystem], registry: Registry, day: date
) -> None:
    """Forecast the announced fixtures, and the matches that came with no announcement."""
    pending = db.frame("queries/unforecast.sql", day=day)
    for (name, model, key), fixtures in pending.groupby(["system", "model", "estimate_key"]):
        system = systems.get(name)
        if system and system.model == model and (estimate := estimates.load(db, key)):
            chances = system.forecast(estimates.renamed(estimate, registry), fixtures)[OUTCOMES]
            add_forecasts(db, run_id, fixtures.join(chances))


def add_forecasts(db: Database, run_id: int, forecasts: pd.DataFrame) -> None:
    db.run("queries/add_forecasts.sql", run_id=run_id, new_forecasts=forecasts)
