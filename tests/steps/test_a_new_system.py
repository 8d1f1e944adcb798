"""A rating system is one module and one registration."""

import numpy as np
import pandas as pd
import pytest

from pitchrank.ratings import catalogue
from pitchrank.ratings.chances import results
from pitchrank.ratings.history import last_years
from pitchrank.ratings.system import OUTCOMES, Estimate, RefittedSystem
from pitchrank.reader import Rankings
from tests import worlds
from tests.worlds import query, run_daily


class Margins(RefittedSystem):
    """A team's mean goal difference."""

    window_years: float = 2

    def estimate(self, history):
        matches = last_years(history.matches, self.window_years)
        margins = (matches["home_score"] - matches["away_score"]).to_numpy()
        teams = pd.concat([matches["home_team"], matches["away_team"]]).to_numpy()
        ratings = pd.Series(np.r_[margins, -margins]).groupby(teams).mean()
        return Estimate(ratings.to_frame("rating"), {"slope": 1, "home": 0.4, "draw_band": 0.6})

    def forecast(self, estimate, fixtures):
        home, away = (
            fixtures[side].map(estimate.teams["rating"]).fillna(0)
            for side in ("home_team", "away_team")
        )
        chances = results.ordered_logit(estimate.parameters, home - away, ~fixtures["neutral"])
        return pd.DataFrame(chances, fixtures.index, OUTCOMES)


def test_a_registered_system_is_ranked_restated_scored_and_forecast_with(home, monkeypatch):
    monkeypatch.setitem(catalogue.MEN, "margins", Margins())
    worlds.add_settings(home, "[systems.margins]\nwindow_years = 3")
    run_daily(home, home.folder / "simulated")
    rankings = Rankings(home.root)
    best, *_, worst = rankings.table("margins")["team"]
    assert len(rankings.table("margins", "2023-06")) == 16
    [mover, *_] = rankings.movers("margins").itertuples()
    reasons = rankings.why(mover.team, system="margins")
    assert reasons["points"].sum() == pytest.approx(mover.rating_change)
    assert rankings.predict(best, worst, system="margins")["p_home"][0] > 0.5
    scored = "select match_count from scoreboard where system in $systems and month is null"
    [ours, elo] = query(home, scored, systems=["margins", "elo"])
    assert ours == elo
    assert "margins" in home.report.read_text("utf-8")
