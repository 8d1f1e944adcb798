"""Keep the schedules running: a runner, and a local Prefect server if none is configured."""

import json
import logging
import signal
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from subprocess import Popen

from filelock import FileLock, Timeout

from pitchrank.errors import PitchrankError
from pitchrank.home import Dataset
from pitchrank.orchestration.local_server import lasting_server
from pitchrank.orchestration.session import (
    configured_api_url,
    connected_to,
    require_reachable,
    silence_prefect,
)
from pitchrank.orchestration.tether import tethered

logger = logging.getLogger(__name__)

STOP_SECONDS = 30
SHORTEST_PAUSE_SECONDS = 1
LONGEST_PAUSE_SECONDS = 300


def serve(
    root: Path, datasets: Sequence[Dataset], port: int = 4200, source: str | None = None
) -> None:
    """Run until SIGINT or SIGTERM. `source` replaces the feeds of a single dataset."""
    root = root.expanduser().resolve()
    parameters = {"home": str(root)}
    if source:
        if len(datasets) != 1:
            raise PitchrankError("A source holds one dataset's matches. Name it with --dataset.")
        parameters["source"] = source if "://" in source else str(Path(source).resolve())
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        silence_prefect()
        _supervise(root / "prefect", port, datasets, parameters)


def _supervise(
    folder: Path, port: int, datasets: Sequence[Dataset], parameters: dict[str, str]
) -> None:
    """Start everything again whenever a part stops. Only a failure of the first start is fatal."""
    own_server = not configured_api_url()
    job = json.dumps({"datasets": datasets, "parameters": parameters, "own_server": own_server})
    pause = SHORTEST_PAUSE_SECONDS
    has_started = False
    while True:
        began = time.monotonic()
        try:
            with (
                _own_server(folder, port) if own_server else _configured_server() as servers,
                tethered("pitchrank.orchestration.runner_process", [job], STOP_SECONDS) as runner,
            ):
                has_started = True
                while all(process.poll() is None for process in (runner, *servers)):
                    time.sleep(1)
                problem = "The runner stopped."
                if runner.returncode is None:
                    problem = f"The Prefect server stopped; its logs are in {folder}."
                    runner.kill()  # It could not record an orderly stop.
        except (PitchrankError, OSError) as error:
            if not has_started:
                raise
            problem = str(error)
        if time.monotonic() - began > LONGEST_PAUSE_SECONDS:
            pause = SHORTEST_PAUSE_SECONDS
        logger.warning("%s Starting again in %d s.", problem, pause)
        time.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)


@contextmanager
def _configured_server() -> Iterator[list[Popen[bytes]]]:
    from prefect.settings import get_current_settings

    require_reachable()
    logger.info("Serving on the Prefect server at %s", get_current_settings().ui_url)
    yield []


@contextmanager
def _own_server(folder: Path, port: int) -> Iterator[list[Popen[bytes]]]:
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(folder / "serve.lock", blocking=False))
        except Timeout as error:
            raise PitchrankError(
                f"Another `pitchrank serve` is using {folder.parent}. Stop it first: one command "
                "serves both datasets."
            ) from error
        except OSError as error:
            raise PitchrankError(
                f"Cannot write to {folder}: {error.strerror}. Choose another --home."
            ) from error
        server = stack.enter_context(lasting_server(folder, port))
        server.wait_until_ready()
        stack.enter_context(connected_to(server, keep_logs=True))
        logger.info("Prefect's UI is at %s. Stop with Ctrl-C.", server.address)
        yield [server.process]
