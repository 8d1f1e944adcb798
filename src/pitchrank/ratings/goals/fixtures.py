"""What is known of a match before it is played, and what that adds to the teams' strengths."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pitchrank.ratings.goals import venues
from pitchrank.ratings.goals.settings import GoalsSettings
from pitchrank.ratings.system import Floats

MINOR_CUPS = ["regional_cup", "other"]
RATES = (0.01, 20)
"""The fewest and the most goals that a side is ever expected to score."""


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

    @classmethod
    def of(cls, fixtures: pd.DataFrame, settings: GoalsSettings) -> "Fixtures":
        kind = fixtures["tournament_class"].to_numpy()
        friendly = kind == "friendly"
        in_winter = np.isin(fixtures["match_date"].dt.month, [12, 1])
        local = (fixtures["home_confederation"] == fixtures["away_confederation"]).to_numpy(bool)
        return cls(
            hosted=~fixtures["neutral"].to_numpy(bool),
            friendly=friendly,
            reserves=np.isin(kind, MINOR_CUPS) | (friendly & in_winter),
            places=venues.locate(fixtures["city"], fixtures["country"]),
            underdog_cut=np.where(
                friendly & local, settings.local_friendly_underdog_cut, settings.underdog_cut
            ),
            draw_boost=np.where(friendly, settings.friendly_draw_boost, settings.draw_boost),
        )

    def venue_edge(self, home: Floats, away: Floats, settings: GoalsSettings) -> Floats:
        """What the teams' journeys, from the grounds `home` and `away`, add to the first's lead.

        A host makes no journey, and hosts at its own ground unless the match says where.
        """
        hosted = self.hosted[:, None]
        venue = np.where(hosted & np.isnan(self.places), home, self.places)
        spared = venues.journeys(away, venue) - np.where(hosted, 0, venues.journeys(home, venue))
        travel, climb = np.nan_to_num(spared).T
        return np.asarray(settings.travel_cost * travel + settings.climb_cost * climb)

    def scoring(
        self, level: Floats, gap: Floats, rows: slice = slice(None)
    ) -> tuple[Floats, Floats, Floats]:
        """The two sides' rates and the draw's boost, from log rates of `level` ± `gap`."""
        leads = np.array([gap, -gap])
        cut = self.underdog_cut[rows] * np.minimum(leads, 0)
        home, away = np.clip(np.exp(level + leads + cut), *RATES)
        return home, away, self.draw_boost[rows]
