"""What is believed before any result, from what was known of each team at its debut."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from pitchrank.ratings.chances.occasions import positions_km
from pitchrank.ratings.goals import venues
from pitchrank.ratings.goals.settings import GoalsSettings
from pitchrank.ratings.system import Floats

LEVEL, LEVEL_SD = 0.2, 0.5
"""The log of an ordinary side's goals on neutral ground, in the first month."""
HOME, HOME_SD = 0.12, 0.1
"""Home advantage, before a confederation's own."""
CONFEDERATION_SD = 0.4
"""The prior sd of a confederation's effect on strength."""
USUAL_DEBUT = 1970
USUAL_POPULATION = 5e6
STATELESS_POPULATION = 3e5
"""For a team with no confederation, or whose name is not a country's."""
VOLATILITY_BY_POPULATION = -0.07
"""A team's own sd goes as this power of its population."""
MEASURED_TRAITS = 2
"""Population and the year of the debut. A column for each confederation follows them."""


@dataclass(frozen=True)
class Prior:
    """Strength is `traits` times standard normal effects, plus an excursion.

    Teams come in the order of their debuts, and so do confederations, among which having none
    counts as one. So the prior of the first teams is a corner of each array.
    """

    settings: GoalsSettings
    confederation: NDArray[np.intp]
    affiliated: NDArray[np.bool_]
    traits: Floats
    between_teams: Floats

    @classmethod
    def of(cls, debuts: pd.DataFrame, grounds: Floats, settings: GoalsSettings) -> "Prior":
        """`debuts` is indexed by team, with the `confederation` and `year` of its first match."""
        confederation, names = pd.factorize(debuts["confederation"])
        affiliated = (debuts["confederation"] != "").to_numpy(bool)
        people = np.where(affiliated, venues.populations(debuts.index), np.nan)
        size = np.log(np.nan_to_num(people, nan=STATELESS_POPULATION).clip(1000) / USUAL_POPULATION)
        traits = [
            settings.population_sd * size,
            settings.debut_sd * (debuts["year"] - USUAL_DEBUT),
            CONFEDERATION_SD * np.eye(len(names))[confederation],
        ]
        positions = positions_km(grounds)
        nearness = np.nan_to_num(np.exp(-cdist(positions, positions) / settings.region_km))
        # A team that is off the map, or in no confederation, says nothing of its neighbours.
        nearness *= np.outer(affiliated, affiliated)
        np.fill_diagonal(nearness, 1)
        own_sd = settings.own_sd * np.exp(VOLATILITY_BY_POPULATION * size)
        between_teams = settings.regional_sd**2 * nearness + np.diag(own_sd**2)
        return cls(settings, confederation, affiliated, np.column_stack(traits), between_teams)

    def confederations(self, teams: int) -> int:
        """How many confederations the first teams belong to."""
        return int(self.confederation[:teams].max(initial=-1)) + 1

    def memory(self, years: Floats | float) -> Floats:
        """The share of an excursion that is left after so many years."""
        return np.asarray(np.exp(-years / self.settings.memory_years))

    def anchors(self, teams: int) -> NDArray[np.bool_]:
        """Which of the first teams set the scale: those with a confederation, or else all."""
        affiliated = self.affiliated[:teams]
        return affiliated if affiliated.any() else ~affiliated
