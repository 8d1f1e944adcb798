from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from pitchrank.ratings import ordered_logit
from pitchrank.ratings.fifa import Fifa
from tests.ratings.histories import NO_RELEASES, simulated_history, written_history

HISTORY = simulated_history()


def test_ratings_are_the_newest_points_and_the_higher_team_is_favoured():
    estimate = Fifa().estimate(HISTORY)
    newest = HISTORY.releases.sort_values("release_date").groupby("team")["points"].last()
    assert estimate.teams["rating"].to_dict() == newest.to_dict()
    best, worst = newest.idxmax(), newest.idxmin()
    fixtures = pd.DataFrame({"home_team": best, "away_team": [worst, "Unlisted"], "neutral": True})
    forecasts = Fifa().forecast(estimate, fixtures)
    assert forecasts.loc[0, "p_home"] > 0.5 > forecasts.loc[0, "p_away"]
    assert list(forecasts.loc[1]) == list(forecasts.loc[0])


def test_a_change_of_scale_does_not_disturb_the_forecasts():
    releases = HISTORY.releases.copy()
    old = releases["release_date"] < "2025-06-01"
    releases.loc[old, "points"] = (releases.loc[old, "points"] / 300) ** 3
    rescaled = Fifa().estimate(replace(HISTORY, releases=releases))
    assert rescaled.parameters == Fifa().estimate(HISTORY).parameters


def test_each_match_is_set_against_the_release_in_force_before_it():
    """The matches are on 1 to 5 January, and the order turns on the 3rd."""
    history = written_history([("A", "B", 1, 0)] * 3 + [("A", "B", 0, 1), ("A", "Unlisted", 0, 1)])
    releases = pd.DataFrame(
        {
            "release_date": pd.to_datetime(["2020-01-01"] * 2 + ["2020-01-03"] * 2),
            "team": ["A", "B", "A", "B"],
            "rank": [1, 2, 2, 1],
            "points": [20, 10, 10, 20],
        }
    )
    estimate = Fifa().estimate(replace(history, releases=releases))
    gap = np.ptp(estimate.teams["standing"])
    expected = ordered_logit.fit([gap, gap, -gap], [True] * 3, [1, 1, -1])
    assert estimate.parameters == pytest.approx(expected)


def test_a_release_later_than_every_match_still_forecasts():
    early = HISTORY.before(HISTORY.releases["release_date"].max().date())
    history = replace(early, releases=HISTORY.releases.iloc[len(early.releases) :])
    forecasts = Fifa().forecast(Fifa().estimate(history), HISTORY.matches)
    np.testing.assert_allclose(forecasts.sum(axis=1, skipna=False), 1)


def test_an_estimate_needs_a_match_and_a_release():
    assert Fifa().can_estimate(HISTORY)
    assert not Fifa().can_estimate(replace(HISTORY, releases=NO_RELEASES))
    assert not Fifa().can_estimate(replace(HISTORY, matches=HISTORY.matches[:0]))
