"""The sampling efficiency of `goals`, against the same model written the textbook way.

Usage: python -m benchmarks.textbook
"""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.efficiency import Comparison, compare
from benchmarks.walk_forward import data_folder
from pitchrank.ratings.goals import Goals
from pitchrank.ratings.history import History
from pitchrank.ratings.sequential import Checkpoint
from pitchrank.sampling.nuts import Effort, Problem
from tests.ratings.histories import real_history

EFFORT = Effort(warmup=40, draws=80, adapt_delta=0.65, step_size=0.05)


class TextbookGoals(Goals):
    """`goals` as a centred walk and a loop of Poisson terms."""

    program = Path(__file__).parent / "stan" / "goals_textbook.stan"

    def problem(self, history: History, start: Checkpoint | None = None) -> Problem:
        """Tell it each parameter's rough scale, which saves it a very long warm-up."""
        problem = super().problem(history, start)
        teams, periods = problem.data["teams"], problem.data["periods"]
        counts_and_sds = [
            (teams * periods, 0.12),  # strength
            (problem.data["traits"], 0.3),
            (periods, 0.01),  # level
            (teams, 0.06),  # openness
            (1, 0.008),  # home
            (problem.data["confederations"], 0.02),
            (teams, 0.07),  # reserve
        ]
        counts, sds = zip(*counts_and_sds, strict=True)
        return replace(problem, effort=EFFORT, metric=np.repeat(sds, counts) ** 2)


def goals_efficiency(history: History, ranked: Collection[str]) -> Comparison:
    return compare(Goals(), TextbookGoals(), history, ranked)


if __name__ == "__main__":
    print(goals_efficiency(*real_history(data_folder(), "men")))
