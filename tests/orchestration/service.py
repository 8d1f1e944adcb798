"""`pitchrank serve`, started on a small world."""

import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pitchrank.home import Home
from pitchrank.sources.simulator import simulate
from pitchrank.steps.demo import settle
from tests.commands import PITCHRANK
from tests.orchestration.prefect_api import PrefectApi
from tests.orchestration.processes import (
    environment,
    eventually,
    free_port,
    started,
)

FLOWS = ["weekly", "daily", "ingest", "refit", "publish", "backfill", "backtest"]


@dataclass
class Service:
    process: subprocess.Popen
    home: Home
    api: PrefectApi
    output: Path

    def hold_a_run(self, receiver):
        """A run that has the writer's lock, and waits for a download that never comes."""
        run = self.api.trigger("daily-men", parameters={"source": f"{receiver.url}/stall.csv"})
        eventually(receiver.stalling.is_set)
        return run


def serve_command(home, port):
    """Always with a source, so that no schedule can reach the public feeds."""
    source = home.folder / "simulated"
    options = ["--home", home.root, "--dataset", "men", "--source", source, "--port", str(port)]
    return [PITCHRANK, "serve", *options]


def new_home(folder):
    home = Home.at(folder / "a home")
    settle(home, simulate(teams=24, years=3, matches_per_year=150))
    return home


@contextmanager
def serving(home):
    port, output = free_port(), home.root.parent / "output.txt"
    variables = environment(home.root.parent, PREFECT_RUNNER_POLL_FREQUENCY="1")
    with (
        output.open("w") as file,
        started(serve_command(home, port), env=variables, stdout=file, stderr=file) as process,
    ):
        api = PrefectApi(f"http://127.0.0.1:{port}/api")
        eventually(lambda: len(api.deployments()) == len(FLOWS) or process.poll() is not None)
        assert process.poll() is None, output.read_text()
        yield Service(process, home, api, output)
