import pickle
from datetime import date

import numpy as np
import pandas as pd
import pytest

from pitchrank.forecasts.backtest import SCORES, forecast_month, months
from pitchrank.ratings import catalogue
from pitchrank.ratings.fifa import Fifa
from pitchrank.ratings.system import OUTCOMES, History
from tests.ratings.histories import simulated_history

HISTORY = simulated_history(matches_per_year=240)
MONTH = date(2025, 1, 1)
SYSTEMS = {"fifa": Fifa()} | {
    f"{dataset} {name}": system
    for dataset in ("men", "women")
    for name, system in catalogue.systems(dataset).items()
}


class Watched:
    """A real system that keeps what the backtest made of it."""

    def __init__(self, system):
        self.system = system
        self.estimate = system.estimate

    def forecast(self, estimate, fixtures):
        self.used, self.fixtures = estimate, fixtures
        return self.system.forecast(estimate, fixtures)


def rewritten_from(day):
    """Every later result reversed and widened, and every later release turned upside down."""
    matches, releases = HISTORY.matches.copy(), HISTORY.releases.copy()
    later = matches["match_date"] >= pd.Timestamp(day)
    matches.loc[later, SCORES] = matches.loc[later, SCORES[::-1]].to_numpy() * 2 + [0, 1]
    releases.loc[releases["release_date"] >= pd.Timestamp(day), "points"] *= -1
    return History(matches, releases)


@pytest.mark.parametrize("name", SYSTEMS)
def test_nothing_from_the_first_day_onward_reaches_a_months_ratings(name):
    assert (HISTORY.matches["match_date"] == pd.Timestamp(MONTH)).any()
    honest, changed = Watched(SYSTEMS[name]), Watched(SYSTEMS[name])
    forecasts = forecast_month(honest, HISTORY, MONTH)
    unmoved = forecast_month(changed, rewritten_from(MONTH), MONTH)
    deleted = History(
        HISTORY.matches.query("match_date < '2025-01-01'"),
        HISTORY.releases.query("release_date < '2025-01-01'"),
    )
    for other in (changed.used, SYSTEMS[name].estimate(deleted)):
        pd.testing.assert_frame_equal(other.teams, honest.used.teams, check_exact=True)
        assert other.parameters == honest.used.parameters
    pd.testing.assert_frame_equal(unmoved[OUTCOMES], forecasts[OUTCOMES], check_exact=True)
    assert not set(SCORES) & set(honest.fixtures)

    informed = forecast_month(SYSTEMS[name], rewritten_from(date(2024, 10, 1)), MONTH)
    assert not np.allclose(informed[OUTCOMES], forecasts[OUTCOMES])


def test_the_months_cover_each_match_once():
    first, last = date(2024, 11, 1), date(2025, 2, 28)
    arguments = [(Fifa(), HISTORY, month) for month in months(HISTORY, first, last)]
    forecasts = pd.concat(forecast_month(*sent) for sent in pickle.loads(pickle.dumps(arguments)))
    played = HISTORY.matches[HISTORY.matches["match_date"].between(str(first), str(last))]
    assert forecasts[played.columns].to_numpy().tolist() == played.to_numpy().tolist()
    np.testing.assert_allclose(forecasts[OUTCOMES].sum(axis=1), 1)
    assert forecast_month(Fifa(), HISTORY, date(1990, 1, 1)).empty
    assert months(HISTORY, date(1990, 1, 1), date(1991, 1, 1)) == []


def test_a_stored_estimate_gives_the_same_forecasts():
    stored = Fifa().estimate(HISTORY.before(MONTH))
    without_releases = History(HISTORY.matches, HISTORY.releases[:0])
    pd.testing.assert_frame_equal(
        forecast_month(Fifa(), without_releases, MONTH, stored),
        forecast_month(Fifa(), HISTORY, MONTH),
    )
