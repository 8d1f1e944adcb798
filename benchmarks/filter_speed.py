"""How long the filter of `goals` takes in memory, from the first match and from a checkpoint.

Usage: python -m benchmarks.filter_speed

Each time is a median of three, and includes building the inputs.
"""

from collections.abc import Iterator
from functools import partial

from benchmarks.measuring import median_seconds
from benchmarks.walk_forward import checkpoint_before, data_folder
from pitchrank.ratings.goals import Goals
from pitchrank.ratings.history import History
from pitchrank.ratings.sequential import Checkpoint
from tests.ratings.histories import real_history


def filter_speed(history: History) -> Iterator[tuple[str, str]]:
    system = Goals()

    def with_reasons(start: Checkpoint | None) -> None:
        for played in system.replay(history, start):
            played.account()

    recent = checkpoint_before(system, history, history.last_match_date.replace(day=1))
    for what, work in {
        "every match day, with reasons": partial(with_reasons, None),
        "every match day, for the last ratings alone": partial(system.estimate, history),
        "the last month from a checkpoint, with reasons": partial(with_reasons, recent),
    }.items():
        yield f"`goals`: {what}", f"{median_seconds(work, repeats=3):.2f} s"
    size = sum(array.nbytes for array in recent.state.values())
    yield "`goals`: a checkpoint", f"{size / 1e6:.1f} MB"


if __name__ == "__main__":
    for what, measured in filter_speed(real_history(data_folder(), "men")[0]):
        print(f"| {what} | {measured} |", flush=True)
