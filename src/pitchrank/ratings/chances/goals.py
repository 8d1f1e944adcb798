"""The forecast of `goals`: what an occasion adds to the teams' strengths, and the goals to come."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import log
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from pitchrank.ratings.chances.occasions import (
    PLACE,
    Chances,
    Floats,
    Occasions,
    Side,
    filled,
    journeys,
)
from pitchrank.ratings.chances.scorelines import scorelines

POINTS = 400
"""Rating points for one unit of log goals. A lead then means about what it means in Elo."""
MINOR_CUPS = ["regional_cup", "other"]
RATES = (0.01, 20)
"""The fewest and the most goals that a side is ever expected to score."""
NO_KNEE = 1000
"""A knee that no rate reaches."""


class ForecastSettings(Protocol):
    """Those of the system's settings that a forecast reads."""

    @property
    def rout_knee(self) -> float: ...
    @property
    def travel_cost(self) -> float: ...
    @property
    def climb_cost(self) -> float: ...
    @property
    def underdog_cut(self) -> float: ...
    @property
    def local_friendly_underdog_cut(self) -> float: ...
    @property
    def draw_boost(self) -> float: ...
    @property
    def friendly_draw_boost(self) -> float: ...
    @property
    def overdispersion(self) -> float: ...


def as_stored(model: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    """A system's stored settings. One that they lack was not in force, whatever its default."""
    switched_off = {"rout_knee": NO_KNEE, "overdispersion": 0} if model == "Goals" else {}
    return {**switched_off, **settings}


def link(log_rates: Floats, knee: float) -> tuple[Floats, Floats]:
    """The rates, and their slopes: exponential up to `knee` goals, and a straight line from there.

    So above the knee a "log rate" is more than the rate's log. stan/functions/scores.stan has the
    same link.
    """
    curved = np.minimum(log_rates, log(knee))
    slopes = np.exp(curved)
    return slopes * (log_rates - curved + 1.0), slopes


@dataclass(frozen=True)
class Fixtures:
    """The occasion of each match, played or not.

    `reserves` marks the kinds of match that clubs need not release their players for.
    """

    hosted: NDArray[np.bool_]
    friendly: NDArray[np.bool_]
    reserves: NDArray[np.bool_]
    places: Floats
    underdog_cut: Floats
    draw_boost: Floats
    rout_knee: float
    overdispersion: float

    @classmethod
    def of(cls, occasions: Occasions, settings: ForecastSettings) -> "Fixtures":
        friendly, in_winter = occasions.kind == "friendly", np.isin(occasions.month, [12, 1])
        return cls(
            hosted=occasions.hosted,
            friendly=friendly,
            reserves=np.isin(occasions.kind, MINOR_CUPS) | (friendly & in_winter),
            places=occasions.places,
            underdog_cut=np.where(
                friendly & occasions.local,
                settings.local_friendly_underdog_cut,
                settings.underdog_cut,
            ),
            draw_boost=np.where(friendly, settings.friendly_draw_boost, settings.draw_boost),
            rout_knee=settings.rout_knee,
            overdispersion=settings.overdispersion,
        )

    def venue_edge(self, home: Floats, away: Floats, settings: ForecastSettings) -> Floats:
        """What the teams' journeys, from the grounds `home` and `away`, add to the first's lead.

        A host makes no journey, and hosts at its own ground unless the match says where.
        """
        hosted = self.hosted[:, None]
        venue = np.where(hosted & np.isnan(self.places), home, self.places)
        spared = journeys(away, venue) - np.where(hosted, 0, journeys(home, venue))
        travel, climb = np.nan_to_num(spared).T
        return np.asarray(settings.travel_cost * travel + settings.climb_cost * climb)

    def scoring(
        self, level: Floats, gap: Floats, rows: Any = slice(None)
    ) -> tuple[Floats, Floats, Floats, float]:
        """The arguments of `scorelines`, from log rates of `level` ± `gap`."""
        leads = np.array([gap, -gap])
        cut = self.underdog_cut[rows] * np.minimum(leads, 0)
        home, away = np.clip(link(level + leads + cut, self.rout_knee)[0], *RATES)
        return home, away, self.draw_boost[rows], self.overdispersion


def log_rates(
    settings: ForecastSettings,
    parameters: Mapping[str, float],
    home: Side,
    away: Side,
    occasions: Occasions,
) -> tuple[Fixtures, Floats, Floats]:
    """Each match's `level` and `gap`. A team that the estimate lacks is a usual newcomer."""
    newcomer = {
        "rating": parameters["newcomer_rating"],
        "home_advantage": parameters["home_advantage"],
        "openness": 0.0,
        "reserve_effect": 0.0,
    }
    fixtures = Fixtures.of(occasions, settings)
    home, away = filled(home, newcomer), filled(away, newcomer)
    points = home["rating"] - away["rating"] + fixtures.hosted * home["home_advantage"]
    points += fixtures.reserves * (home["reserve_effect"] - away["reserve_effect"])
    grounds = [np.column_stack([side[name] for name in PLACE]) for side in (home, away)]
    gap = points / POINTS + fixtures.venue_edge(grounds[0], grounds[1], settings)
    openness = (home["openness"] + away["openness"]) / POINTS
    return fixtures, np.log(parameters["usual_goals"]) + openness, gap


def forecast(
    settings: ForecastSettings,
    parameters: Mapping[str, float],
    home: Side,
    away: Side,
    occasions: Occasions,
) -> Chances:
    fixtures, level, gap = log_rates(settings, parameters, home, away, occasions)
    return scorelines(*fixtures.scoring(level, gap))
