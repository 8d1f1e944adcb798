"""The ratings that a simulation starts from, and their joint uncertainty."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from pitchrank import clock
from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.forecasts.predictor import Predictor
from pitchrank.home import Home
from pitchrank.query.connection import fetch
from pitchrank.query.listing import Row
from pitchrank.ratings.chances.occasions import Floats
from pitchrank.text import counted

SYSTEM = "goals"
DRAWS_OF_UNRANKED = 2000


@dataclass(frozen=True)
class Strengths:
    """`errors` has a row for each of a tournament's teams, and a column for each joint draw: how
    many points stronger than its rating the team is in that draw.
    """

    predictor: Predictor
    errors: Floats

    def basis(self, runs: int, seed: int) -> str:
        """What a simulation from them rests on, in a sentence."""
        system, last = self.predictor.system, self.predictor.last_match_date
        return f"{counted(runs, 'run')} with seed {seed}, by {system} from the matches to {last}."


def require_possible(runs: int, seed: int, as_of: date | None) -> None:
    if runs < 1 or seed < 0:
        raise PitchrankError("Give at least one run, and a seed that is not negative.")
    if as_of and as_of > clock.today():
        raise PitchrankError(f"{as_of} is in the future. Give --as-of a date up to today.")


def newest_snapshot(db: Database) -> Row | None:
    """That of the system which forecasts scores, if the publication has one."""
    rows = fetch(db, "forecasting/system.sql", system=SYSTEM)[1]
    return next((row for row in rows if row["model"] == "Goals"), None)


def known_on(db: Database, home: Home, teams: Sequence[str], day: date | None) -> Strengths:
    """The newest, unless they are from after the day."""
    if day and (snapshot := newest_snapshot(db)) and day < snapshot["snapshot_date"]:
        from pitchrank.tournaments.replayed import strengths_on

        return strengths_on(db, home, teams, day)
    return newest(db, teams)


def newest(db: Database, teams: Sequence[str]) -> Strengths:
    """From `rating_draws`. A team that is not ranked has none, and varies on its own."""
    drawn = db.run("forecasting/draws.sql", system=SYSTEM, teams=list(teams)).fetchnumpy()
    spreads = db.mapping("forecasting/spreads.sql", system=SYSTEM)
    count = int(drawn["draw"].max(initial=0)) or DRAWS_OF_UNRANKED
    noise = np.random.default_rng(0).standard_normal((len(teams), count))
    errors = noise * np.array([spreads.get(team) or 0.0 for team in teams])[:, None]
    errors[drawn["number"] - 1, drawn["draw"] - 1] = drawn["rating"]
    return Strengths(Predictor.published(db, SYSTEM), errors - errors.mean(axis=1, keepdims=True))
