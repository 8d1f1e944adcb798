"""The one interface that snapshots, backtests and forecasts know a rating system by."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict

from pitchrank.ratings.keys import content_key

OUTCOMES = ["p_home", "p_draw", "p_away"]


def last_years(matches: pd.DataFrame, years: float) -> pd.DataFrame:
    """The matches within so many years of the last."""
    dates = matches["match_date"]
    return matches[(dates.max() - dates).dt.days < 365.25 * years]


@dataclass(frozen=True)
class History:
    """All that a system may learn from.

    `matches` is sorted by date, then by content. Its columns are match_date (datetime64),
    home_team, away_team, home_score, away_score, tournament, city, country, neutral,
    tournament_class, home_confederation and away_confederation (on the day; "" for none).
    `releases` holds FIFA's tables, sorted by date: release_date (datetime64), team, rank, points.
    """

    matches: pd.DataFrame
    releases: pd.DataFrame

    @property
    def last_match_date(self) -> date:
        last: date = self.matches["match_date"].iloc[-1].date()
        return last

    def before(self, day: date) -> "History":
        """What was known when `day` began."""
        cut = pd.Timestamp(day)
        return History(
            self.matches.iloc[: self.matches["match_date"].searchsorted(cut)],
            self.releases.iloc[: self.releases["release_date"].searchsorted(cut)],
        )


@dataclass(frozen=True)
class Estimate:
    """What a system has learnt.

    `teams` is indexed by team. Its columns are floats: `rating`, and whatever else the system
    publishes or forecasts from. `draws` holds joint posterior draws of the ratings, one row a
    draw and one column for each row of `teams`, when the estimate was sampled.
    """

    teams: pd.DataFrame
    parameters: dict[str, float]
    draws: NDArray[np.float32] | None = None


class RatingSystem(BaseModel, ABC):
    """A way to rate teams. Its fields are its settings."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @property
    def model(self) -> str:
        """Stored beside an estimate, since only a system of the same class can forecast from it."""
        return type(self).__name__

    def fit_key(self, history: History) -> str:
        """A hash of the settings, and of the part of the history that the estimate depends on."""
        return content_key(self.model_dump_json(), history.matches)

    @abstractmethod
    def estimate(self, history: History) -> Estimate:
        """Rate the teams as of the last match, by the system's quickest method."""

    @abstractmethod
    def forecast(self, estimate: Estimate, fixtures: pd.DataFrame) -> pd.DataFrame:
        """Give the `OUTCOMES` columns on the index of `fixtures`, without using the draws.

        `fixtures` has the columns of `History.matches`, less the scores. A team that the
        estimate does not know still gets a forecast. An empty city and country mean the home
        team's usual ground or, on neutral ground, one that favours neither side.

        A system that models goals adds expected_home_goals, expected_away_goals, and its three
        likeliest scores as score_1 ("2-0"), p_score_1, score_2, p_score_2, score_3 and p_score_3.
        """
