"""The pipeline through each door that users take. Each function gives (what, measurement) rows."""

import re
import statistics
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.feed import Feed
from benchmarks.measuring import cost, median_seconds, pitchrank, quietly
from benchmarks.one_step import STEPS
from pitchrank.query.connection import connect
from pitchrank.ratings.elo import WORLD_FOOTBALL
from pitchrank.ratings.goals import Goals
from pitchrank.ratings.performance import Performance
from pitchrank.steps import ingest
from pitchrank.steps.run import open_run
from pitchrank.warehouse import elo

Rows = Iterator[tuple[str, str]]
COOKBOOK = Path(__file__).parents[1] / "docs" / "cookbook.md"
REPEATS = 3


def steps(feed: Feed) -> Rows:
    """A first run, step by step. This fills the home for the others."""
    for system in (Goals(), Performance()):
        system.prepare()
    for step in STEPS:
        arguments = [step, str(feed.home.root), str(feed.source)]
        spent = cost([sys.executable, "-m", "benchmarks.one_step", *arguments])
        yield f"First `{step}` step", f"{float(spent.output):.1f} s, {spent.megabytes:.0f} MB"


def runs(feed: Feed) -> Rows:
    run = pitchrank(feed.home, "run", "--source", feed.source)
    quietly(run)  # the first run catches up on past months
    feed.release_a_day()
    weekly = cost(run)
    yield "Weekly run with new matches", f"{weekly.seconds:.0f} s, {weekly.megabytes:.0f} MB"

    empty = median_seconds(
        lambda: quietly([sys.executable, "-m", "benchmarks.empty_flow"]), REPEATS
    )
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


def elo_update(feed: Feed) -> Rows:
    """Both read the matches, rate them and commit the ratings."""
    one_day, replay = [], []
    with open_run(feed.home, "elo") as run:
        update = partial(elo.update, run.db, "elo", WORLD_FOOTBALL, run.registry.fingerprint)
        for _ in range(5):
            feed.release_a_day()
            ingest.store_results(run, ingest.download(run, str(feed.source)), accept_changes=False)
            one_day.append(median_seconds(update, 1))
            run.db.run("queries/forget_elo.sql", system="elo")
            replay.append(median_seconds(update, 1))
    day, whole = statistics.median(one_day), statistics.median(replay)
    yield (
        "Elo for one match day",
        f"{whole / day:.0f} times ({1e3 * day:.0f} ms; {1e3 * whole:.0f} ms)",
    )


def commands(feed: Feed) -> Rows:
    with connect(feed.home) as db:
        first, second = db.column("select team from latest_rankings where system = 'elo' limit 2")
    counted = "select system, count(*) from monthly_rankings group by system"
    for arguments in (
        ["table", "--help"],
        ["table"],
        ["team", first],
        ["movers"],
        ["compare"],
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
