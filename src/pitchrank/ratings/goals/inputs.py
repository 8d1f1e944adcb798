"""All that the filter and the Stan program learn from. No row depends on a later one."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pitchrank.ratings.chances.goals import Fixtures
from pitchrank.ratings.chances.occasions import Occasions
from pitchrank.ratings.goals.priors import Prior
from pitchrank.ratings.goals.settings import GoalsSettings
from pitchrank.ratings.goals.squads import Squads
from pitchrank.ratings.goals.venues import HomeGrounds, locate
from pitchrank.ratings.history import History, as_played
from pitchrank.ratings.sequential import Schedule
from pitchrank.ratings.system import PLAYED_RESULT, Floats

COLUMNS = (*PLAYED_RESULT, "city", "country", "home_confederation", "away_confederation")
NO_WEIGHT = 1e-30
"""An awarded match's weight. It is lost in rounding, and unlike zero it can be divided by."""


@dataclass(frozen=True)
class Inputs:
    """Each array has a row for each match.

    `years` is the time from the first month to the match's. `scores` has a column for each side,
    and is 0 if awarded. In `goals`, a winner's beyond the blow-out margin are halved.
    """

    schedule: Schedule
    prior: Prior
    grounds: HomeGrounds
    fixtures: Fixtures
    squads: Squads
    awarded: NDArray[np.bool_]
    days: NDArray[np.datetime64]
    years: Floats
    scores: Floats
    goals: Floats
    weight: Floats
    venue_edge: Floats

    @classmethod
    def of(cls, history: History, settings: GoalsSettings) -> "Inputs":
        matches = as_played(history.matches)
        awarded = matches["awarded"].to_numpy(bool)
        schedule, fixtures = Schedule.of(matches), Fixtures.of(occasions(matches), settings)
        hosts = np.where(fixtures.hosted & ~awarded, schedule.sides[:, 0], -1)
        grounds = HomeGrounds(schedule.teams, hosts, fixtures.places)
        home, away = (grounds.before(np.arange(len(matches)), side) for side in schedule.sides.T)
        first_grounds = grounds.before(schedule.debuts + 1, np.arange(len(schedule.teams)))
        days = matches["match_date"].to_numpy("M8[D]")
        months = days.astype("M8[M]").astype(int)
        scores = matches[["home_score", "away_score"]].to_numpy(float) * ~awarded[:, None]
        return cls(
            schedule,
            Prior.of(_debuts(matches, schedule), first_grounds, settings),
            grounds,
            fixtures,
            Squads(history.squads, schedule.teams, np.datetime64(int(months.max(initial=0)), "M")),
            awarded,
            days,
            years=(months - months[:1]) / 12,
            scores=scores,
            goals=scores - np.maximum(scores - scores[:, ::-1] - settings.blowout_margin, 0) / 2,
            weight=np.select(
                [awarded, fixtures.friendly], [NO_WEIGHT, settings.friendly_weight], 1
            ),
            venue_edge=fixtures.venue_edge(home, away, settings),
        )


def occasions(matches: pd.DataFrame) -> Occasions:
    return Occasions(
        hosted=~matches["neutral"].to_numpy(bool),
        kind=matches["tournament_class"].to_numpy(),
        month=matches["match_date"].dt.month.to_numpy(),
        local=(matches["home_confederation"] == matches["away_confederation"]).to_numpy(bool),
        places=locate(matches["city"], matches["country"]),
    )


def _debuts(matches: pd.DataFrame, schedule: Schedule) -> pd.DataFrame:
    first = matches.iloc[schedule.debuts]
    at_home = schedule.sides[schedule.debuts, 0] == np.arange(len(first))
    columns = {
        "confederation": first["home_confederation"].where(at_home, first["away_confederation"]),
        "year": first["match_date"].dt.year,
    }
    return pd.DataFrame(columns).set_axis(schedule.teams)
