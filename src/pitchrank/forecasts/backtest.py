"""The walk-forward backtest: each month is forecast from what was known when it began."""

import pandas as pd

from pitchrank.ratings.system import OUTCOMES, Estimate, RatingSystem

SCORES = ["home_score", "away_score"]
MATCH = ["match_date", "home_team", "away_team"]
HINDSIGHT = [*SCORES, "shootout_winner", "match_id"]


def forecast_played(system: RatingSystem, estimate: Estimate, played: pd.DataFrame) -> pd.DataFrame:
    """The matches, each with the `OUTCOMES` that the estimate gives it without its result."""
    fixtures = played.drop(columns=HINDSIGHT, errors="ignore")
    return played.join(system.forecast(estimate, fixtures)[OUTCOMES])
