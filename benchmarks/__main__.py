"""Measure the performance page's table.

Usage: python -m benchmarks [real] [small] [large] [OPTIONS]

`real` reads data/men in PITCHRANK_TEST_DATA. The others are simulated; `large` has ten times the
matches. The baselines for sampling efficiency take most of the time, and `--no-baselines` leaves
them out. With `--against COMMIT`, that commit's runs are timed too, on a home of its own.
"""

import argparse
import os
import tempfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmarks import pipeline
from benchmarks.efficiency import performance_efficiency
from benchmarks.feed import SIMULATED, Feed
from benchmarks.filter_speed import filter_speed
from benchmarks.textbook import goals_efficiency
from benchmarks.walk_forward import data_folder
from pitchrank.steps.run import open_run
from tests import environments

WORLDS = ["real", *SIMULATED]


def efficiency(feed: Feed) -> pipeline.Rows:
    with open_run(feed.home, "refit") as run:
        past = run.past(run.as_of)
    history, ranked = past.history, past.ranked_teams(past.months[-1])
    yield "`performance` against its latent form", str(performance_efficiency(history, ranked))
    yield "`goals` against its textbook form", str(goals_efficiency(history, ranked))


def replays(feed: Feed) -> pipeline.Rows:
    with open_run(feed.home, "refit") as run:
        history = run.history
    yield from filter_speed(history)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("worlds", nargs="*", choices=[*WORLDS, []])
    parser.add_argument("--no-baselines", action="store_true")
    parser.add_argument("--against", metavar="COMMIT")
    parser.add_argument("--no-sampling", dest="sampling", action="store_false")
    options = parser.parse_args()
    steps, runs = (partial(f, sampling=options.sampling) for f in (pipeline.steps, pipeline.runs))
    parts = [steps, runs, pipeline.commands, pipeline.cookbook]
    parts += [pipeline.restating, replays, *([] if options.no_baselines else [efficiency])]
    for world in options.worlds or WORLDS:
        with tempfile.TemporaryDirectory() as root:
            source = data_folder() / "data" / "men" if world == "real" else world
            feed = Feed(Path(root, "ours"), source)
            print(f"\n| What | {world} |\n|---|---|")
            for part in parts:
                for what, measured in part(feed):
                    print(f"| {what} | {measured} |", flush=True)
            if options.against:
                release = environments.release(options.against, Path(root, "release"))
                with patch.dict(os.environ, PYTHONPATH=str(release / "src")):
                    for what, measured in runs(Feed(Path(root, "theirs"), source)):
                        print(f"| {what}, at {options.against} | {measured} |", flush=True)


if __name__ == "__main__":
    main()
