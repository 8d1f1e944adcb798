"""Run one step in a process of its own, and print its seconds: `one_step STEP HOME SOURCE`."""

import sys
import time

import great_expectations  # noqa: F401 (imported now, so that no step is charged for it)

from pitchrank.home import Home
from pitchrank.steps import ingest, rate
from pitchrank.steps.publish import check_and_publish
from pitchrank.steps.run import Run, open_run
from pitchrank.steps.snapshot import complete_elo_history, take_snapshots


def _ingest(run: Run) -> None:
    delivery = ingest.download(run, sys.argv[3])
    ingest.store_results(run, delivery, accept_changes=False)
    ingest.store_releases(run, delivery)


def _snapshot(run: Run) -> None:
    take_snapshots(run)
    complete_elo_history(run)


STEPS = {
    "ingest": _ingest,
    "elo": rate.update_elo,
    "goals": lambda run: rate.refit(run, "goals", force=False),
    "performance": lambda run: rate.refit(run, "performance", force=False),
    "snapshot": _snapshot,
    "publish": check_and_publish,
}

if __name__ == "__main__":
    with open_run(Home.at(sys.argv[2]), sys.argv[1]) as started:
        began = time.perf_counter()
        STEPS[sys.argv[1]](started)
        print(time.perf_counter() - began)
