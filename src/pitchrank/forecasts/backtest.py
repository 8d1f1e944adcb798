"""The walk-forward backtest: each month is forecast from what was known when it began.

Months are independent, so they can run in any order, in threads or on other machines.
"""

from datetime import date

import pandas as pd

from pitchrank.ratings.system import OUTCOMES, Estimate, History, RatingSystem

SCORES = ["home_score", "away_score"]
MATCH = ["match_date", "home_team", "away_team"]


def months(history: History, first: date, last: date) -> list[date]:
    """The first day of each month that has a match from `first` to `last` inclusive."""
    dates = history.matches["match_date"]
    within = dates[dates.between(pd.Timestamp(first), pd.Timestamp(last))]
    return [month.start_time.date() for month in within.dt.to_period("M").unique()]


def forecast_month(
    system: RatingSystem, history: History, month: date, estimate: Estimate | None = None
) -> pd.DataFrame:
    """The month's matches, each with the `OUTCOMES` that the system gave it without hindsight.

    An `estimate` saves the fit. It must come from the history before the month's first day.
    """
    start = pd.Timestamp(month.replace(day=1))
    end = start + pd.DateOffset(months=1)
    played = history.matches[history.matches["match_date"].between(start, end, inclusive="left")]
    if played.empty:
        return played.reindex(columns=[*played, *OUTCOMES])
    estimate = estimate or system.estimate(history.before(start))
    forecasts = system.forecast(estimate, played.drop(columns=SCORES))
    return played.join(forecasts[OUTCOMES]).reset_index(drop=True)
