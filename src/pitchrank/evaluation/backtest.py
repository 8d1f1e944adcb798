"""The walk-forward backtest: each month is forecast from what was known when it began.

Months are independent, so they can run in any order, in threads or on other machines.
"""

from datetime import date
from functools import cache
from importlib.resources import files
from pathlib import Path

import pandas as pd

from pitchrank.ratings.keys import content_key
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
    """The month's matches, each with the `OUTCOMES` that the system gave it without hindsight."""
    played = _played_in(history, month)
    if played.empty:
        return played.reindex(columns=[*played, *OUTCOMES])
    estimate = estimate or system.estimate(history.before(month.replace(day=1)))
    forecasts = system.forecast(estimate, played.drop(columns=SCORES))
    return played.join(forecasts[OUTCOMES]).reset_index(drop=True)


def month_key(system: RatingSystem, history: History, month: date) -> str:
    """A hash of all that `forecast_month` depends on: settings, code and data."""
    known = history.before(month.replace(day=1))
    return content_key(
        type(system).__qualname__,
        system.model_dump_json(),
        _code_key(),
        known.matches,
        known.releases.sort_values(["release_date", "team"]),
        _played_in(history, month),
    )


def _played_in(history: History, month: date) -> pd.DataFrame:
    start = pd.Timestamp(month.replace(day=1))
    end = start + pd.DateOffset(months=1)
    return history.matches[history.matches["match_date"].between(start, end, inclusive="left")]


@cache
def _code_key() -> str:
    package = Path(str(files("pitchrank")))
    sources = [*(package / "ratings").rglob("*.py"), *(package / "stan").rglob("*.stan")]
    texts = (path.read_text(encoding="utf-8") for path in [*sorted(sources), Path(__file__)])
    return content_key(*texts)
