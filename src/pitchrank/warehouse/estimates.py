"""Estimates as the warehouse keeps them: for forecasts, for resuming, and from weekly fits."""

import json
from dataclasses import dataclass, replace
from datetime import date

import numpy as np
import pandas as pd

from pitchrank.database import Database
from pitchrank.health import today
from pitchrank.names import name_key
from pitchrank.ratings.bayesian import StanSystem
from pitchrank.ratings.system import Estimate
from pitchrank.registry import Registry
from pitchrank.sampling.nuts import Fit

DRAW_TYPE = "<f4"


@dataclass(frozen=True)
class Posterior:
    """A fit that passed its diagnostics."""

    fit_id: int
    fit_key: str
    last_match_date: date
    estimate: Estimate
    warm_start: str


def encode(estimate: Estimate) -> str:
    parameters = {name: float(value) for name, value in estimate.parameters.items()}
    return json.dumps({"teams": estimate.teams.to_dict(), "parameters": parameters})


def decode(text: str) -> Estimate:
    stored = json.loads(text)
    teams = pd.DataFrame(stored["teams"], dtype=float).rename_axis("team")
    return Estimate(teams, stored["parameters"])


def renamed(estimate: Estimate, registry: Registry) -> Estimate:
    """A stored estimate under the names that the registry has given its teams since."""
    names = estimate.teams.index.to_series()
    now = names.map(lambda name: registry.spellings.get(name_key(name), name))
    return replace(estimate, teams=estimate.teams.set_axis(now.mask(now.duplicated(False), names)))


def save(db: Database, key: str, estimate: Estimate) -> None:
    db.run("queries/save_estimate.sql", key=key, estimate=encode(estimate), day=today())


def load(db: Database, key: str) -> Estimate | None:
    text = db.value("select estimate from estimates where estimate_key = $key", key=key)
    return decode(text) if text else None


def find_posterior(
    db: Database, name: str, system: StanSystem, fit_key: str, day: date
) -> Posterior | None:
    """The fit with this key or, failing that, the newest one known on the day."""
    values = {"system": name, "model": system.model, "fit_key": fit_key, "day": day}
    for row in db.rows("queries/posterior.sql", **values):
        estimate = decode(row.pop("estimate"))
        draws = np.frombuffer(row.pop("draws"), DRAW_TYPE).reshape(-1, len(estimate.teams))
        return Posterior(estimate=replace(estimate, draws=draws), **row)
    return None


def record_fit(db: Database, name: str, system: StanSystem, fit: Fit, **columns: object) -> None:
    """Log a fit, with the `columns` that say what was fitted, and keep it if it passed."""
    row = {
        "system": name,
        "model": system.model,
        "outcome": "passed" if fit.estimate else "kept back",
        "settings": system.model_dump_json(),
        "versions": json.dumps(fit.versions),
        "seed": fit.seed,
        "attempts": fit.attempts,
        "max_rhat": fit.max_rhat,
        "min_ess": fit.min_ess,
        "divergences": fit.divergences,
        "seconds": fit.seconds,
    }
    with db.transaction():
        fit_id = db.value(
            "insert into fits by name select * from fitted returning fit_id",
            fitted=pd.DataFrame([row | columns]),
        )
        if fit.estimate:
            db.run(
                "insert into posteriors values ($fit_id, $estimate, $draws, $warm_start)",
                fit_id=fit_id,
                estimate=encode(fit.estimate),
                draws=np.asarray(fit.estimate.draws, DRAW_TYPE).tobytes(),
                warm_start=fit.warm_start,
            )
