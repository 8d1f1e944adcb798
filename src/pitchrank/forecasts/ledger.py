"""Live forecasts: those that follow from what was published before a match was played.

A forecaster is a published estimate with the recipe that turns it into chances. Most matches are
never announced, so their forecasts are worked out when the result arrives, but by the recipe, and
not by that day's settings. A forecaster that today's code cannot reproduce forecasts nothing.
"""

import json
import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pydantic import ValidationError

from pitchrank import clock
from pitchrank.database import Database
from pitchrank.keys import content_key
from pitchrank.ratings import catalogue
from pitchrank.ratings.system import OUTCOMES, Estimate, Floats, RatingSystem
from pitchrank.registry import Registry
from pitchrank.registry.tournaments import TournamentClasses
from pitchrank.warehouse import estimates

logger = logging.getLogger(__name__)

PROBE_MATCHES = 40


@dataclass(frozen=True)
class Forecaster:
    system: RatingSystem
    estimate: Estimate
    tournaments: TournamentClasses

    def chances(self, fixtures: pd.DataFrame) -> Floats:
        classes = fixtures["tournament"].map(self.tournaments.classify)
        forecasts = self.system.forecast(self.estimate, fixtures.assign(tournament_class=classes))
        return np.asarray(forecasts[OUTCOMES])


def add_forecasters(
    db: Database,
    run_id: int,
    systems: Mapping[str, RatingSystem],
    registry: Registry,
    fixtures: pd.DataFrame,
) -> None:
    """Date each system's current estimate by the clock, unless it is its newest forecaster.

    Its forecasts of the last few `fixtures` are kept, to tell later whether the code has changed.
    """
    newest, classes = db.mapping("ledger/newest_keys.sql"), dict(registry.tournaments.classes)
    probe = fixtures.tail(PROBE_MATCHES)
    for name, published in estimates.provenance(db, systems).items():
        system = systems[name]
        key = content_key(published.estimate_key, system.key, json.dumps(classes))
        if newest.get(name) != key:
            [estimate] = estimates.load(db, [published.estimate_key]).values()
            forecaster = Forecaster(system, estimate, registry.tournaments)
            recipe = {
                "settings": system.model_dump(mode="json"),
                "tournaments": classes,
                "fixtures": probe.astype({"match_date": str}).to_dict("list"),
                "chances": forecaster.chances(probe).tolist(),
            }
            values = {"system": name, "made_on": clock.today(), "recipe": json.dumps(recipe)}
            db.run("ledger/add_forecaster.sql", run_id=run_id, inputs_key=key, **values)


def forecast_pending(
    db: Database, run_id: int, systems: Mapping[str, RatingSystem], registry: Registry
) -> None:
    """Forecast the announced fixtures, and the matches that came with no announcement."""
    pending = db.frame("ledger/unforecast.sql", day=clock.today())
    wanted = pending[pending["system"].isin(list(systems))]
    for (name, made_by), fixtures in wanted.groupby(["system", "forecaster_run_id"]):
        for stored in db.rows("ledger/forecaster.sql", system=name, run_id=int(made_by)):
            if forecaster := _restored(stored, registry):
                chances = pd.DataFrame(forecaster.chances(fixtures), fixtures.index, OUTCOMES)
                made = fixtures.join(chances)
                db.run("ledger/add_forecasts.sql", run_id=run_id, new_forecasts=made)
            else:
                logger.info("%s has changed since run %d, which forecasts no more", name, made_by)


def _restored(stored: Mapping[str, Any], registry: Registry) -> Forecaster | None:
    """The forecaster, if it still gives the forecasts that it gave when it was published."""
    recipe, estimate = json.loads(stored["recipe"]), estimates.decode(stored["estimate"])
    probe = pd.DataFrame(recipe["fixtures"]).astype({"match_date": "datetime64[s]"})
    tournaments = TournamentClasses(recipe["tournaments"])
    try:
        system = catalogue.from_settings(stored["model"], recipe["settings"])
        chances = Forecaster(system, estimate, tournaments).chances(probe)
    except (KeyError, ValidationError):
        return None
    if not np.allclose(chances, recipe["chances"], rtol=0, atol=1e-9):
        return None
    return Forecaster(system, estimates.renamed(estimate, registry), tournaments)
