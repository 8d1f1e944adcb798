"""The backtest of `goals` against penaltyblog's Dixon-Coles, on the same months and cores.

Usage: python -m benchmarks.backtest_speed

penaltyblog gets a process for each core, and `goals` uses one core. It is timed twice: from the
first match of all, and from a checkpoint. Each timing includes building its inputs.
"""

import os
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import date
from functools import partial
from multiprocessing import get_context

import pandas as pd
import penaltyblog

from benchmarks.walk_forward import (
    REPORTING,
    between,
    checkpoint_before,
    data_folder,
    walk_forward,
)
from pitchrank.forecasts import scores
from pitchrank.ratings.goals import Goals
from pitchrank.ratings.sequential import Checkpoint, Schedule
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


def main() -> None:
    history, members = real_history(data_folder(), "men")
    system, (first, last) = Goals(), REPORTING
    played = Schedule.of(history.through(last).matches).months
    months = [month for month in played if month >= first]
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or the processes' threads would fight for the cores
    began = time.perf_counter()
    with ProcessPoolExecutor(cores(), get_context("spawn")) as pool:
        theirs = pd.concat(
            pool.map(partial(dixon_coles, between(history.matches, members)), months)
        )
    peer_seconds = time.perf_counter() - began
    print(f"{len(months)} months on {cores()} cores\npenaltyblog: {peer_seconds:.1f} s")

    def timed(name: str, start: Checkpoint | None) -> pd.DataFrame:
        began = time.perf_counter()
        forecasts = walk_forward(system, history, first, last, start)
        seconds = time.perf_counter() - began
        print(f"goals from {name}: {seconds:.1f} s, {peer_seconds / seconds:.0f} times as fast")
        return forecasts

    ours = timed("the first match", None)
    eve = max(month for month in played if month < first)
    timed("a checkpoint", checkpoint_before(system, history, eve))
    table = scores.summary({"penaltyblog": theirs, "goals": ours}, baseline="penaltyblog")
    for row in table[table["subset"] == "all"].itertuples():
        print(f"{row.system}: log loss {row.log_loss:.4f}")


if __name__ == "__main__":
    main()
