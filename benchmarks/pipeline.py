"""The pipeline through each door that users take. Each function gives (what, measurement) rows."""

import re
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from benchmarks.feed import Feed
from benchmarks.measuring import cost, median_seconds, pitchrank, quietly
from benchmarks.one_step import STEPS
from pitchrank.query.connection import connect
from pitchrank.ratings.goals import Goals
from pitchrank.ratings.performance import Performance
from pitchrank.steps import ingest
from pitchrank.steps.month_ends import in_turn
from pitchrank.steps.restate import forget_system, restate_system
from pitchrank.steps.run import open_run

Rows = Iterator[tuple[str, str]]
COOKBOOK = Path(__file__).parents[1] / "docs" / "cookbook.md"
REPEATS = 3


def steps(feed: Feed, sampling: bool = True) -> Rows:
    """A first run, step by step. This fills the home for the others."""
    for system in (Goals(), Performance()):
        system.prepare()
    for step in STEPS:
        if step in ("goals", "performance") and not sampling:
            continue
        arguments = [step, str(feed.home.root), str(feed.source)]
        spent = cost([sys.executable, "-m", "benchmarks.one_step", *arguments])
        yield f"First `{step}` step", f"{float(spent.output):.1f} s, {spent.megabytes:.0f} MB"


@cache
def _empty_flow_seconds() -> float:
    return median_seconds(
        partial(quietly, [sys.executable, "-m", "benchmarks.empty_flow"]), REPEATS
    )


def runs(feed: Feed, sampling: bool = True) -> Rows:
    run = pitchrank(
        feed.home, "run", "--source", feed.source, *([] if sampling else ["--no-refit"])
    )
    is_empty, first = not feed.home.warehouse.exists(), cost(run)
    if is_empty:
        yield "First run", f"{first.seconds:.0f} s, {first.megabytes:.0f} MB"
    if sampling:
        feed.release_a_day()
        weekly = cost(run)
        yield "Weekly run with new matches", f"{weekly.seconds:.0f} s, {weekly.megabytes:.0f} MB"

    empty = _empty_flow_seconds()
    yield "Empty Prefect flow", f"{empty:.1f} s"
    yield (
        "Run with nothing new",
        f"{median_seconds(lambda: quietly(run), REPEATS) - empty:.1f} s more",
    )
    daily = []
    for _ in range(REPEATS):
        feed.release_a_day()
        daily.append(median_seconds(lambda: quietly([*run, "--no-refit"]), 1))
    yield "`--no-refit` run with new matches", f"{statistics.median(daily) - empty:.1f} s more"
    feed.correct_an_old_score()
    corrected = median_seconds(lambda: quietly([*run, "--no-refit"]), 1)
    yield "The same with an old score corrected", f"{corrected - empty:.1f} s more"


def restating(feed: Feed) -> Rows:
    """Each time includes reading the matches, and storing the tables, reasons and backtest."""
    times = defaultdict(list)
    with open_run(feed.home, "rate") as run:
        for _ in range(REPEATS):
            feed.release_a_day()
            ingest.store_results(run, ingest.download(run, str(feed.source)), accept_changes=False)
            for name in ("goals", "elo"):
                rate = partial(restate_system, run, name, in_turn)
                run.reload()
                times[f"`{name}` for one new match day"].append(median_seconds(rate, 1))
                forget_system(run, name)
                run.reload()
                times[f"`{name}` for every day, with reasons"].append(median_seconds(rate, 1))
    for what, seconds in times.items():
        yield what, f"{statistics.median(seconds):.1f} s"


def commands(feed: Feed) -> Rows:
    with connect(feed.home) as db:
        first, second = db.column("select team from latest_rankings where system = 'elo' limit 2")
    counted = "select system, count(*) from monthly_rankings group by system"
    for arguments in (
        ["table", "--help"],
        ["table"],
        ["team", first],
        ["movers"],
        ["why", first],
        ["compare"],
        ["fifa"],
        ["fixtures"],
        ["predict", first, second],
        ["sql", counted],
        ["status"],
    ):
        seconds = median_seconds(partial(quietly, pitchrank(feed.home, *arguments)))
        yield f"`{'--help' if '--help' in arguments else arguments[0]}`", f"{seconds:.2f} s"


def cookbook(feed: Feed) -> Rows:
    """Each query on a new connection, so that nothing is cached."""
    times = []
    for query in re.findall(r"```sql\n(.*?)```", COOKBOOK.read_text("utf-8"), re.DOTALL):
        with connect(feed.home) as db:
            times.append(median_seconds(partial(db.rows, query), 1))
    yield "Slowest cookbook query", f"{1e3 * max(times):.0f} ms"
