"""What the accuracy benchmarks share: the real feed, its two windows, and a backtest in threads."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from functools import partial
from pathlib import Path

import pandas as pd

from pitchrank.forecasts import backtest
from pitchrank.ratings.system import History, RatingSystem
from pitchrank.sampling.cmdstan import cores

TUNING = date(2010, 8, 1), date(2018, 7, 31)
REPORTING = date(2018, 8, 1), date(2026, 7, 31)


def data_folder() -> Path:
    if not (folder := os.environ.get("PITCHRANK_TEST_DATA")):
        sys.exit("Set PITCHRANK_TEST_DATA to the folder that holds data/ and forecasts/.")
    return Path(folder)


def between(matches: pd.DataFrame, members: set[str]) -> pd.DataFrame:
    return matches[matches["home_team"].isin(members) & matches["away_team"].isin(members)]


def walk_forward(system: RatingSystem, history: History, months: list[date]) -> pd.DataFrame:
    with ThreadPoolExecutor(cores()) as pool:
        forecasts = pool.map(partial(backtest.forecast_month, system, history), months)
        return pd.concat(forecasts, ignore_index=True)
