"""FIFA's ranking as a forecaster, so that it can be scored beside the other systems."""

from typing import ClassVar

import numpy as np
import pandas as pd
from pydantic import Field
from scipy.special import ndtri

from pitchrank.ratings import ordered_logit
from pitchrank.ratings.history import Columns, History, last_years
from pitchrank.ratings.system import OUTCOMES, RESULT, Estimate, RefittedSystem


class Fifa(RefittedSystem):
    """The rating is a team's points in the newest release.

    Forecasts use its `standing`, the normal score of those points within the release. FIFA
    changed the points' scale and shape in 1999, 2006 and 2018. Standings compare across those
    changes, and since 2006 they have forecast better than the points themselves.
    """

    learns_from: ClassVar[Columns] = {"matches": RESULT, "releases": ("team", "points")}
    is_ranked = False

    calibration_years: float = Field(
        4, gt=0, le=200, description="Years of matches that the map to outcomes is fitted to"
    )

    def can_estimate(self, history: History) -> bool:
        return not (history.matches.empty or history.releases.empty)

    def estimate(self, history: History) -> Estimate:
        recent = last_years(history.matches, self.calibration_years)
        releases = _with_standing(_in_force_since(history.releases, recent["match_date"].min()))
        gap = _standing_gaps(recent, releases).dropna()
        listed = recent.loc[gap.index]
        parameters = ordered_logit.fit(
            gap, ~listed["neutral"], np.sign(listed["home_score"] - listed["away_score"])
        )
        newest = releases[releases["release_date"] == releases["release_date"].max()]
        teams = newest.set_index("team").rename(columns={"points": "rating"})
        return Estimate(teams[["rating", "standing"]].astype(float).sort_index(), parameters)

    def forecast(self, estimate: Estimate, fixtures: pd.DataFrame) -> pd.DataFrame:
        """A team that FIFA does not list counts as level with the last that it does."""
        standing = estimate.teams["standing"]
        home, away = (
            standing.reindex(fixtures[side], fill_value=standing.min()).to_numpy()
            for side in ("home_team", "away_team")
        )
        chances = ordered_logit.probabilities(
            estimate.parameters, home - away, ~fixtures["neutral"]
        )
        return pd.DataFrame(chances, columns=OUTCOMES, index=fixtures.index)


def _in_force_since(releases: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    dates = releases["release_date"]
    return releases[~(dates < dates[dates < day].max())]


def _with_standing(releases: pd.DataFrame) -> pd.DataFrame:
    points = releases.groupby("release_date")["points"]
    share_below = (points.rank() - 0.5) / points.transform("count")
    return releases.assign(standing=ndtri(share_below.astype(float))).dropna(subset="standing")


def _standing_gaps(matches: pd.DataFrame, releases: pd.DataFrame) -> pd.Series:
    """Home less away in the last release before each match day; NaN unless it lists both."""
    table = releases.pivot(index="release_date", columns="team", values="standing")
    release = table.index.searchsorted(matches["match_date"]) - 1
    # Position -1, for no release yet or an unlisted team, falls on the padding.
    standings = np.pad(table.to_numpy(), (0, 1), constant_values=np.nan)
    home, away = (
        standings[release, table.columns.get_indexer(matches[side])]
        for side in ("home_team", "away_team")
    )
    return pd.Series(home - away, index=matches.index)
