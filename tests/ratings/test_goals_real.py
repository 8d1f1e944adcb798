"""What `goals` makes of the real feeds: its forecasts' log loss, and its treatment of routs."""

from datetime import date

import numpy as np
import pytest

from benchmarks import routs
from benchmarks.walk_forward import REPORTING, between, walk_forward
from pitchrank.forecasts import scores
from pitchrank.ratings import catalogue
from pitchrank.ratings.sequential import Checkpoint
from tests.ratings.histories import real_history


@pytest.mark.parametrize(
    ("dataset", "count", "log_loss", "costly_routs", "worst_cost"),
    [("men", 7432, 0.8378, 0, 10), ("women", 4339, 0.7080, 12, 20)],
)
def test_forecasts_are_accurate_and_routs_cost_little(
    shared, dataset, count, log_loss, costly_routs, worst_cost
):
    history, members = real_history(shared, dataset)
    system = catalogue.systems(dataset)["goals"]
    accounts = []
    for month in system.replay(history):
        if month.month >= routs.SINCE:
            accounts.append(month.account())
        if month.month == date(2018, 5, 1):
            start = Checkpoint(date(2018, 6, 1), month.state())

    forecasts = between(walk_forward(system, history, *REPORTING, start), members)
    assert len(forecasts) == count
    assert scores.match_scores(forecasts)["log_loss"].mean() <= log_loss

    played = routs.sides(history, accounts)
    costs = -routs.rout_changes(played)
    assert len(costs) > 1000
    assert (costs > 10).sum() <= costly_routs
    assert costs.max() <= worst_cost
    assert abs(routs.favourites_change(played)) < 3
    bands = routs.goals_by_band(played).query("sides > 500")  # a mean of fewer is too noisy
    assert len(bands) >= 6
    np.testing.assert_allclose(bands["expected"], bands["scored"], rtol=0.08, atol=0.06)
