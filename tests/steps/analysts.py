"""A later run, and an analyst who has the database open meanwhile."""

import subprocess
import sys
from contextlib import contextmanager
from datetime import date

import duckdb

from pitchrank.clock import today
from pitchrank.health import Health
from tests.worlds import run_daily, value

LATER = date(2025, 7, 1)
ANALYST = """
import sys, duckdb
connection = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "read-only")
for statement in sys.stdin:
    print(connection.execute(statement).fetchall(), flush=True)
"""


def run_again(home, day=LATER):
    return run_daily(home, home.folder / "simulated", day)


def newest(home):
    return value(home, "select max(snapshot_date) from latest_rankings")


@contextmanager
def analyst(home, mode, python=sys.executable):
    """Another process's connection, as a function from a statement to its printed result."""
    if mode == "read-write":
        home.published.chmod(0o644)
    command = [python, "-c", ANALYST, home.published, mode]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:

        def ask(statement):
            print(statement, file=child.stdin, flush=True)
            return child.stdout.readline().strip()

        ask.process = child
        assert ask("select 1") == "[(1,)]"
        yield ask


def kept_notes(home):
    [warning] = [text for text in Health.read(home).warnings(today()) if "analyst" in text]
    folder = home.folder / warning.split()[-1].rstrip(".")
    with duckdb.connect(folder / "rankings.duckdb") as connection:
        return connection.sql("from notes").fetchall()
