"""The one interface that the rest of pitchrank knows a rating system by."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from importlib.metadata import version
from typing import ClassVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict

from pitchrank.keys import code_key, content_key
from pitchrank.ratings.chances import occasions
from pitchrank.ratings.history import PLAYED_SCORES, SIDES, Columns, History

Floats = NDArray[np.float64]

OUTCOMES = occasions.OUTCOMES
RESULT = ("home_team", "away_team", "home_score", "away_score", "neutral", "tournament_class")
PLAYED_RESULT = (*RESULT, "awarded", *PLAYED_SCORES)
END_OF_TIME = date(2200, 1, 1)


@dataclass(frozen=True)
class Estimate:
    """What a system has learnt by some date.

    `teams` is indexed by team. Its columns are floats: `rating`, and whatever else the system
    publishes or forecasts from. A system that knows how unsure it is gives the ratings'
    `covariance`, in the order of `teams`.
    """

    teams: pd.DataFrame
    parameters: dict[str, float]
    covariance: Floats | None = None

    def sides(self, fixtures: pd.DataFrame) -> tuple[occasions.Side, occasions.Side]:
        """The columns of each fixture's home team, and of its away team."""
        columns = dict(zip(self.teams, self.teams.to_numpy(float).T, strict=True))
        home, away = (self.teams.index.get_indexer(fixtures[f"{side}_team"]) for side in SIDES)
        return occasions.side(columns, home), occasions.side(columns, away)


class RatingSystem(BaseModel, ABC):
    """A way to rate teams: a `SequentialSystem` or a `RefittedSystem`. Its fields are its settings.

    `learns_from` names the columns that its ratings and forecasts depend on, and `data_packages`
    the dependencies whose data they do. A system that `is_ranked` has its tables published; any
    other is there only to be scored. `method` says in a word how a table of its is made.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    learns_from: ClassVar[Columns] = {"matches": PLAYED_RESULT}
    data_packages: ClassVar[Sequence[str]] = ()
    is_ranked: ClassVar[bool] = True
    method: ClassVar[str] = "mode"

    @property
    def model(self) -> str:
        """Stored beside an estimate, since only a system of the same class can forecast from it."""
        return type(self).__name__

    @property
    def key(self) -> str:
        """A hash of the settings, the code, and the versions of the system's data."""
        own = self.model, self.model_dump_json()
        return content_key(*own, code_key(), *map(version, self.data_packages))

    def estimate_keys(self, history: History, days: Sequence[date]) -> list[str]:
        """For each of the ascending days, a hash of all that the estimate on its eve rests on."""
        own = self.key
        return [content_key(own, known) for known in history.keys(self.learns_from, days)]

    def estimate_key(self, history: History) -> str:
        """A hash of all that the estimate from this whole history rests on."""
        return self.estimate_keys(history, [END_OF_TIME])[0]

    def can_estimate(self, history: History) -> bool:
        return not history.matches.empty

    @abstractmethod
    def estimate(self, history: History) -> Estimate:
        """Rate the teams as of the last match. The same history always gives the same ratings."""

    @abstractmethod
    def forecast(self, estimate: Estimate, fixtures: pd.DataFrame) -> pd.DataFrame:
        """Give the `OUTCOMES` columns on the index of `fixtures`.

        `fixtures` has the columns of `History.matches`, less the scores. A team that the
        estimate does not know still gets a forecast. An empty city and country mean the home
        team's usual ground or, on neutral ground, one that favours neither side.

        A system that models goals adds expected_home_goals, expected_away_goals, and its three
        likeliest scores as score_1 ("2-0"), p_score_1, score_2, p_score_2, score_3 and p_score_3.
        """


class RefittedSystem(RatingSystem):
    """A system that learns from a window at once. A change redoes the months that it reaches."""
