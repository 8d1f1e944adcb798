"""The ratings that a simulation starts from, and their joint uncertainty."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pitchrank.database import Database
from pitchrank.forecasts.predictor import Predictor
from pitchrank.ratings.chances.occasions import Floats

SYSTEM = "goals"
DRAWS_OF_UNRANKED = 2000


@dataclass(frozen=True)
class Strengths:
    """`errors` has a row for each of a tournament's teams, and a column for each joint draw: how
    many points stronger than its rating the team is in that draw.
    """

    predictor: Predictor
    errors: Floats


def newest(db: Database, teams: Sequence[str]) -> Strengths:
    """From `rating_draws`. A team that is not ranked has none, and varies on its own."""
    drawn = db.run("forecasting/draws.sql", system=SYSTEM, teams=list(teams)).fetchnumpy()
    spreads = db.mapping("forecasting/spreads.sql", system=SYSTEM)
    count = int(drawn["draw"].max(initial=0)) or DRAWS_OF_UNRANKED
    noise = np.random.default_rng(0).standard_normal((len(teams), count))
    errors = noise * np.array([spreads.get(team) or 0.0 for team in teams])[:, None]
    errors[drawn["number"] - 1, drawn["draw"] - 1] = drawn["rating"]
    return Strengths(Predictor.published(db, SYSTEM), errors - errors.mean(axis=1, keepdims=True))
