import numpy as np
import pandas as pd
import pytest

from pitchrank.forecasts import scores
from pitchrank.ratings.system import OUTCOMES
from tests.ratings.histories import simulated_history, written_history


def forecast(matches, chances):
    chances = np.broadcast_to(chances, (len(matches), 3))
    return matches.assign(**dict(zip(OUTCOMES, chances.T, strict=True)))


def test_log_loss_and_rps_by_hand():
    matches = written_history([("A", "B", 2, 0), ("A", "B", 1, 1), ("A", "B", 0, 3)]).matches
    scored = scores.match_scores(forecast(matches, [0.5, 0.3, 0.2]))
    np.testing.assert_allclose(scored["log_loss"], -np.log([0.5, 0.3, 0.2]))
    np.testing.assert_allclose(scored["rps"], [0.145, 0.145, 0.445])


def test_the_interval_takes_months_as_clusters():
    dates = pd.Series(pd.to_datetime(["2020-01-01", "2020-01-31", "2020-02-01", "2021-01-01"]))
    differences = pd.Series([2.0, 2.0, 0.0, 0.0])
    assert scores.paired_difference(differences, dates) == pytest.approx((1, 1.96 * 6**0.5 / 4))
    assert np.isnan(scores.paired_difference(differences[:2], dates[:2])[1])


def test_systems_are_compared_on_the_matches_that_they_share():
    matches = simulated_history().matches
    shared = matches[50:]
    flat = forecast(matches, [1 / 3] * 3)
    tilted = forecast(shared.sample(frac=1, random_state=0), [0.5, 0.25, 0.25])
    table = scores.summary({"tilted": tilted, "flat": flat}, "flat").set_index(["subset", "system"])
    subsets = {
        "all": shared,
        "competitive": shared.query("tournament != 'Friendly'"),
        "cross_confederation": shared.query("home_confederation != away_confederation"),
    }
    for subset, chosen in subsets.items():
        home_wins = (chosen["home_score"] > chosen["away_score"]).mean()
        row = table.loc[subset, "tilted"]
        assert row["matches"] == len(chosen)
        assert row["log_loss"] == pytest.approx((2 - home_wins) * np.log(2))
        assert row["log_loss_difference"] == pytest.approx(row["log_loss"] - np.log(3))
        assert row["log_loss_margin"] > table.loc[(subset, "flat"), "log_loss_margin"] == 0


def test_no_matches_give_no_scores():
    nothing = forecast(simulated_history().matches[:0], [1 / 3] * 3)
    assert (scores.summary({"a": nothing, "b": nothing}, "a")["matches"] == 0).all()
    assert scores.calibration(nothing).empty


def test_true_chances_are_calibrated():
    random = np.random.default_rng(0)
    chances = random.dirichlet([1, 1, 1], 20_000)
    happened = random.multinomial(1, chances)
    matches = pd.DataFrame({"home_score": happened[:, 0], "away_score": happened[:, 2]})
    bins = scores.calibration(forecast(matches, chances))
    assert list(bins.groupby("outcome")["matches"].sum()) == [20_000] * 3
    assert bins["forecast"].between(bins["bin_low"], bins["bin_high"]).all()
    assert ((bins["observed"] - bins["forecast"]).abs() < 2 / np.sqrt(bins["matches"])).all()


def test_membership_is_taken_on_the_day():
    """B is a member on 2 and 3 January only, and C has no spell."""
    matches = written_history([("A", "B", 1, 0)] * 4 + [("C", "A", 0, 0)]).matches
    spells = pd.DataFrame(
        {
            "team": ["A", "B", "B"],
            "member": [True, False, True],
            "start_date": pd.to_datetime([None, None, "2020-01-02"]),
            "end_date": pd.to_datetime([None, "2020-01-01", "2020-01-03"]),
        }
    )
    assert list(scores.between_members(matches, spells)["match_date"].dt.day) == [2, 3]
