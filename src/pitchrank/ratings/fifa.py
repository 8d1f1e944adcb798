"""FIFA's ranking as a forecaster, so that it can be scored beside the other systems."""

from collections.abc import Sequence
from datetime import date
from typing import ClassVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import Field
from scipy.special import ndtri

from pitchrank.keys import content_key
from pitchrank.ratings import ordered_logit
from pitchrank.ratings.chances import results
from pitchrank.ratings.history import SIDES, Columns, History, last_years, window_keys
from pitchrank.ratings.system import OUTCOMES, RESULT, Estimate, Floats, RefittedSystem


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

    def estimate_keys(self, history: History, days: Sequence[date]) -> list[str]:
        """Of the matches, only the window counts."""
        matches, counts = history.matches[["match_date", *RESULT]], history.counts("matches", days)
        windows = window_keys(matches, self.calibration_years, counts)
        releases, own = history.keys({"releases": self.learns_from["releases"]}, days), self.key
        return [content_key(own, *keys) for keys in zip(windows, releases, strict=True)]

    def estimate(self, history: History) -> Estimate:
        recent = last_years(history.matches, self.calibration_years)
        days = recent["match_date"].to_numpy()
        dates, teams, points = _points_since(history.releases, days[0])
        places = pd.DataFrame(points).rank(axis="columns").to_numpy()
        shares = (places - 0.5) / np.isfinite(points).sum(axis=1, keepdims=True).clip(1)
        # Position -1, for no release yet or an unlisted team, falls on the padding.
        standings = np.pad(ndtri(shares), (0, 1), constant_values=np.nan)
        release = dates.searchsorted(days) - 1
        home, away = (standings[release, teams.get_indexer(recent[f"{s}_team"])] for s in SIDES)
        listed = np.isfinite(home - away)
        parameters = ordered_logit.fit(
            (home - away)[listed],
            ~recent["neutral"].to_numpy(bool)[listed],
            np.sign(recent["home_score"].to_numpy() - recent["away_score"].to_numpy())[listed],
        )
        newest = pd.DataFrame({"rating": points[-1], "standing": standings[-2, :-1]}, teams)
        return Estimate(newest[np.isfinite(points[-1])], parameters)

    def forecast(self, estimate: Estimate, fixtures: pd.DataFrame) -> pd.DataFrame:
        """A team that FIFA does not list counts as level with the last that it does."""
        listed = estimate.teams["standing"].to_numpy()
        standings = np.append(listed, listed.min() if len(listed) else 0)
        home, away = (
            standings[estimate.teams.index.get_indexer(fixtures[f"{side}_team"])] for side in SIDES
        )
        chances = results.ordered_logit(estimate.parameters, home - away, ~fixtures["neutral"])
        return pd.DataFrame(chances, columns=OUTCOMES, index=fixtures.index)


def _points_since(
    releases: pd.DataFrame, day: np.datetime64
) -> tuple[NDArray[np.datetime64], pd.Index, Floats]:
    """The releases in force from a day on: their dates, the teams, and a row of points for each."""
    dates = releases["release_date"].to_numpy()
    first = dates.searchsorted(dates[max(dates.searchsorted(day) - 1, 0)])
    released, rows = np.unique(dates[first:], return_inverse=True)
    columns, teams = pd.factorize(releases["team"].iloc[first:], sort=True)
    points = np.full((len(released), len(teams)), np.nan)
    points[rows, columns] = releases["points"].to_numpy(float)[first:]
    return released, pd.Index(teams, name="team"), points
