"""Prefect servers on loopback that cannot outlive the process that started them."""

import os
import shutil
import socket
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from itertools import count
from pathlib import Path

import httpx
from filelock import FileLock, Timeout

from pitchrank.errors import PitchrankError
from pitchrank.orchestration import server_process
from pitchrank.orchestration.tether import tethered
from pitchrank.sampling.cache import cache_folder

LOOPBACK = "127.0.0.1"
START_UP_SECONDS = 300
COMMON_SETTINGS = {
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
    "PREFECT_SERVER_MEMOIZE_BLOCK_AUTO_REGISTRATION": "false",
}
LASTING_SETTINGS = {
    "PREFECT_SERVER_SERVICES_DB_VACUUM_ENABLED": "events,flow_runs",
    "PREFECT_SERVER_SERVICES_DB_VACUUM_RETENTION_PERIOD": "P90D",
    "PREFECT_SERVER_EVENTS_RETENTION_PERIOD": "P7D",
    "PREFECT_SERVER_UI_API_URL": "/api",
    "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
}
# Nobody reads a temporary server's history, so it runs none of the services that keep one.
TEMPORARY_SETTINGS = {
    "PREFECT__SERVER_EPHEMERAL": "1",
    "PREFECT_SERVER_DATABASE_MIGRATE_ON_START": "false",
    "PREFECT_SERVER_SERVICES_EVENT_PERSISTER_ENABLED": "false",
    "PREFECT_SERVER_SERVICES_TASK_RUN_RECORDER_ENABLED": "false",
    "PREFECT_SERVER_SERVICES_TRIGGERS_ENABLED": "false",
}


@dataclass(frozen=True)
class LocalServer:
    process: subprocess.Popen[bytes]
    address: str
    log: Path
    results: Path

    @property
    def api_url(self) -> str:
        return f"{self.address}/api"

    def failure(self) -> PitchrankError:
        return PitchrankError(
            f"The local Prefect server failed; see {self.log}. Check that the disk has room and "
            "try again. That folder holds only Prefect's history, and is safe to delete."
        )

    def wait_until_ready(self) -> None:
        try:
            httpx.get(f"{self.api_url}/health", timeout=START_UP_SECONDS, trust_env=False)
        except httpx.TransportError as error:
            raise self.failure() from error


@contextmanager
def lasting_server(folder: Path, port: int) -> Iterator[LocalServer]:
    """Start a server with a scheduler and a UI, which keeps its history in `folder`."""
    settings = LASTING_SETTINGS | {"PREFECT_SERVER_UI_STATIC_DIRECTORY": str(folder / "ui")}
    if password := os.environ.get("PREFECT_API_AUTH_STRING"):
        settings["PREFECT_SERVER_API_AUTH_STRING"] = password
    with _server(folder, port, settings, grace_seconds=10) as server:
        yield server


@contextmanager
def temporary_server() -> Iterator[LocalServer]:
    """Start a server on a free port, with an empty database."""
    with _scratch_folder() as folder:
        _delete_database(folder)
        try:
            with _server(folder, 0, TEMPORARY_SETTINGS, grace_seconds=0) as server:
                yield server
        finally:
            _delete_database(folder)


@contextmanager
def _server(
    folder: Path, port: int, settings: Mapping[str, str], grace_seconds: float
) -> Iterator[LocalServer]:
    """Return without waiting: the socket listens at once, so early requests queue on it."""
    empty_database = cache_folder("prefect") / f"empty-{version('prefect')}.db"
    log = folder / "server.log"
    if log.exists():
        log.replace(folder / "previous-server.log")
    results = folder / "results"  # Prefect pickles every failed flow's exception, asked or not.
    shutil.rmtree(results, ignore_errors=True)
    with ExitStack() as stack:
        with _listen(port) as listener, log.open("wb") as output:
            address = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
            # The user's own Prefect settings could name a database that is not ours to touch.
            environment = {k: v for k, v in os.environ.items() if not k.startswith("PREFECT_")}
            environment |= COMMON_SETTINGS | dict(settings)
            environment["PREFECT_HOME"] = str(folder)
            environment["PREFECT_SERVER_CORS_ALLOWED_ORIGINS"] = address
            process = stack.enter_context(
                tethered(
                    server_process.__name__,
                    [str(listener.fileno()), str(empty_database)],
                    grace_seconds,
                    cwd=folder,
                    env=environment,
                    pass_fds=[listener.fileno()],
                    stdout=output,
                    stderr=output,
                )
            )
        yield LocalServer(process, address, log, results)


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    """Hold the first numbered folder not in use. Reuse keeps killed runs from piling up files."""
    with ExitStack() as stack:
        for number in count():
            folder = cache_folder("prefect") / f"temporary-{number}"
            try:
                stack.enter_context(FileLock(folder / "in-use.lock", blocking=False))
            except Timeout:
                continue
            yield folder
            return


def _delete_database(folder: Path) -> None:
    for file in folder.glob(f"{server_process.DATABASE}*"):
        file.unlink()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise PitchrankError(
            f"Cannot listen on {LOOPBACK}:{port}: {os.strerror(error.errno or 0)}. Choose another "
            "--port, or set PREFECT_API_URL to use a Prefect server that is already running."
        ) from error
