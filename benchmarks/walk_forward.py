"""What the accuracy benchmarks share: the real feed, its two windows, and a backtest in memory."""

import os
import sys
from collections import deque
from datetime import date
from itertools import pairwise
from pathlib import Path

import pandas as pd

from pitchrank.forecasts.backtest import SCORES
from pitchrank.ratings.history import History
from pitchrank.ratings.sequential import Checkpoint, Schedule, SequentialSystem
from pitchrank.ratings.system import OUTCOMES

TUNING = date(2010, 8, 1), date(2018, 7, 31)
REPORTING = date(2018, 8, 1), date(2026, 7, 31)


def data_folder() -> Path:
    if not (folder := os.environ.get("PITCHRANK_TEST_DATA")):
        sys.exit("Set PITCHRANK_TEST_DATA to the folder that holds data/ and forecasts/.")
    return Path(folder)


def between(matches: pd.DataFrame, members: set[str]) -> pd.DataFrame:
    return matches[matches["home_team"].isin(members) & matches["away_team"].isin(members)]


def checkpoint_before(system: SequentialSystem, history: History, month: date) -> Checkpoint:
    [last] = deque(system.replay(history.before(month)), maxlen=1)
    return Checkpoint(month, last.state())


def walk_forward(
    system: SequentialSystem,
    history: History,
    first: date,
    last: date,
    start: Checkpoint | None = None,
) -> pd.DataFrame:
    """The matches from `first` to `last`, each forecast from the end of the month before.

    A `start` must leave a month with a match to be played before `first`.
    """
    history = history.through(last)
    months = Schedule.of(history.matches).months
    following = {month: months[then] for month, then in pairwise(months) if then >= first}
    forecasts = []
    for played in system.replay(history, start):
        if rows := following.get(played.month):
            fixtures = history.matches.iloc[rows].drop(columns=SCORES)
            forecasts.append(system.forecast(played.estimate(), fixtures))
    return history.matches.join(pd.concat(forecasts)[OUTCOMES], how="inner")
