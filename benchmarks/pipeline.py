"""The steps of a run, the commands and the queries. Each gives (what, measurement) rows."""

import re
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.feed import Feed
from benchmarks.measuring import cost, median_seconds, pitchrank, quietly
from benchmarks.one_step import STEPS
from pitchrank.query.connection import connect
from pitchrank.ratings.goals import Goals
from pitchrank.ratings.performance import Performance

Rows = Iterator[tuple[str, str]]
COOKBOOK = Path(__file__).parents[1] / "docs" / "cookbook.md"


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


def flows(feed: Feed, sampling: bool = True) -> Rows:
    """Each command that starts a flow. A `run` finds one more match day."""
    with connect(feed.home) as db:
        year = db.value("select year(max(match_date)) from matches")
    source = ["--source", feed.source]
    for what, arguments in {
        "run --no-refit": ["run", "--no-refit", *source],
        **({"run": ["run", *source]} if sampling else {}),
        "publish": ["publish"],
        "backtest": ["backtest", "--from", f"{year - 2}-01", "--system", "goals"],
        "backfill": ["backfill", "--from", f"{year - 9}-01", "--to", f"{year - 9}-12"],
        "restore": ["restore", "latest"],
    }.items():
        if "run" in arguments:
            feed.release_a_day()
        spent = cost(pitchrank(feed.home, *arguments))
        yield f"`{what}`", f"{spent.seconds:.1f} s, {spent.megabytes:.0f} MB"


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
        ["records"],
        ["head-to-head", first, second],
        ["opponents", first],
        ["sql", counted],
        ["status"],
        ["sources"],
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
