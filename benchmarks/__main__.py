"""Measure the performance page's table.

Usage: python -m benchmarks [real] [small] [large] [OPTIONS]

`real` reads data/men and data/eloratings in PITCHRANK_TEST_DATA. The others are simulated, and
`large` has ten times the matches. Each has two sources.
The baselines for sampling efficiency take most of the time, and `--no-baselines` leaves them out.
`benchmarks.runs` times whole runs beside another commit's.
"""

import argparse
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import pipeline
from benchmarks.efficiency import performance_efficiency
from benchmarks.feed import SIMULATED, Feed
from benchmarks.filter_speed import filter_speed
from benchmarks.textbook import goals_efficiency
from benchmarks.walk_forward import data_folder
from pitchrank.steps.run import open_run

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
    parser.add_argument("--no-sampling", dest="sampling", action="store_false")
    options = parser.parse_args()
    parts = [partial(pipeline.steps, sampling=options.sampling), pipeline.commands]
    parts += [pipeline.cookbook, partial(pipeline.flows, sampling=options.sampling), replays]
    parts += [] if options.no_baselines else [efficiency]
    for world in options.worlds or WORLDS:
        with tempfile.TemporaryDirectory() as root:
            source = data_folder() / "data" / "men" if world == "real" else world
            feed = Feed(Path(root, "ours"), source, all_sources=True)
            print(f"\n| What | {world} |\n|---|---|")
            for part in parts:
                for what, measured in part(feed):
                    print(f"| {what} | {measured} |", flush=True)


if __name__ == "__main__":
    main()
