"""The backtest of `goals` against penaltyblog's Dixon-Coles, on the same months and cores.

Usage: python -m benchmarks.backtest_speed [EVERY]   (every EVERYth month; 1 is all of them)

penaltyblog gets a process for each core, and `goals` the threads that the product uses.
"""

import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import date
from functools import partial
from multiprocessing import get_context

import pandas as pd
import penaltyblog

from benchmarks.walk_forward import REPORTING, between, data_folder, walk_forward
from pitchrank.forecasts import backtest, scores
from pitchrank.ratings.goals import Goals
from pitchrank.ratings.system import OUTCOMES
from pitchrank.sampling.cmdstan import cores
from tests.ratings.histories import real_history

WINDOW_YEARS = 12
HALF_LIFE_YEARS = 3


def dixon_coles(matches: pd.DataFrame, month: date) -> pd.DataFrame:
    """One month's forecasts, with the settings that the accuracy benchmark gives this peer."""
    start = pd.Timestamp(month)
    years = (start - matches["match_date"]).dt.days / 365.25
    known = matches[years.between(0, WINDOW_YEARS, inclusive="right")]
    columns = ["home_score", "away_score", "home_team", "away_team"]
    model = penaltyblog.models.DixonColesGoalModel(
        *(known[column].tolist() for column in columns),
        weights=(0.5 ** (years[known.index] / HALF_LIFE_YEARS)).tolist(),
        neutral_venue=known["neutral"].tolist(),
    )
    model.fit()
    played = matches[matches["match_date"].dt.to_period("M") == start.to_period("M")]
    played = between(played, set(model.teams))
    chances = [
        model.predict(match.home_team, match.away_team, neutral_venue=match.neutral).home_draw_away
        for match in played.itertuples()
    ]
    return played.join(pd.DataFrame(chances, played.index, OUTCOMES, dtype=float))


def main(every: int = 1) -> None:
    history, members = real_history(data_folder(), "men")
    months, system = backtest.months(history, *REPORTING)[::every], Goals()
    system.prepare()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or the processes' threads would fight for the cores
    began = time.perf_counter()
    with ProcessPoolExecutor(cores(), get_context("spawn")) as pool:
        theirs = pd.concat(
            pool.map(partial(dixon_coles, between(history.matches, members)), months)
        )
    switched = time.perf_counter()
    ours = walk_forward(system, history, months)
    seconds = {"penaltyblog": switched - began, "goals": time.perf_counter() - switched}

    table = scores.summary({"penaltyblog": theirs, "goals": ours}, baseline="penaltyblog")
    print(f"{len(months)} months on {cores()} cores")
    for row in table[table["subset"] == "all"].itertuples():
        print(f"{row.system}: {seconds[row.system]:.1f} s, log loss {row.log_loss:.4f}")
    print(f"goals is {seconds['penaltyblog'] / seconds['goals']:.1f} times as fast")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
