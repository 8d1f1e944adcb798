"""All that the filter and the Stan program learn from. No row depends on a later one."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pitchrank.ratings.goals.fixtures import Fixtures
from pitchrank.ratings.goals.priors import Prior
from pitchrank.ratings.goals.settings import GoalsSettings
from pitchrank.ratings.goals.venues import HomeGrounds
from pitchrank.ratings.sequential import Schedule
from pitchrank.ratings.system import RESULT, Floats

COLUMNS = (*RESULT, "city", "country", "home_confederation", "away_confederation")


@dataclass(frozen=True)
class Inputs:
    """Each array has a row for each match.

    `years` is the time from the first month to the match's. `goals` has a column for each side,
    and is as counted: a winner's goals beyond the blow-out margin are halved.
    """

    schedule: Schedule
    prior: Prior
    grounds: HomeGrounds
    fixtures: Fixtures
    days: NDArray[np.datetime64]
    years: Floats
    goals: Floats
    weight: Floats
    venue_edge: Floats

    @classmethod
    def of(cls, matches: pd.DataFrame, settings: GoalsSettings) -> "Inputs":
        schedule, fixtures = Schedule.of(matches), Fixtures.of(matches, settings)
        hosts = np.where(fixtures.hosted, schedule.sides[:, 0], -1)
        grounds = HomeGrounds(schedule.teams, hosts, fixtures.places)
        home, away = (grounds.before(np.arange(len(matches)), side) for side in schedule.sides.T)
        first_grounds = grounds.before(schedule.debuts + 1, np.arange(len(schedule.teams)))
        days = matches["match_date"].to_numpy("M8[D]")
        months = days.astype("M8[M]").astype(int)
        scores = matches[["home_score", "away_score"]].to_numpy(float)
        return cls(
            schedule,
            Prior.of(_debuts(matches, schedule), first_grounds, settings),
            grounds,
            fixtures,
            days,
            years=(months - months[:1]) / 12,
            goals=scores - np.maximum(scores - scores[:, ::-1] - settings.blowout_margin, 0) / 2,
            weight=np.where(fixtures.friendly, settings.friendly_weight, 1.0),
            venue_edge=fixtures.venue_edge(home, away, settings),
        )


def _debuts(matches: pd.DataFrame, schedule: Schedule) -> pd.DataFrame:
    first = matches.iloc[schedule.debuts]
    at_home = schedule.sides[schedule.debuts, 0] == np.arange(len(first))
    columns = {
        "confederation": first["home_confederation"].where(at_home, first["away_confederation"]),
        "year": first["match_date"].dt.year,
    }
    return pd.DataFrame(columns).set_axis(schedule.teams)
