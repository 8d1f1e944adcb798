"""Prefect servers on loopback that cannot outlive the process that started them."""

import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from pitchrank.errors import PitchrankError
from pitchrank.ratings.cache import cache_folder
from pitchrank.runtime import server_process

LOOPBACK = "127.0.0.1"
COMMON_SETTINGS = {
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_SERVER_REGISTER_BLOCKS_ON_START": "false",
    "PREFECT_SERVER_MEMOIZE_BLOCK_AUTO_REGISTRATION": "false",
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

    def require_running(self) -> None:
        if self.process.poll() is not None:
            raise PitchrankError(
                f"The local Prefect server stopped unexpectedly. See {self.log}, check that its "
                "disk has room, and run the command again."
            )


@contextmanager
def local_server(folder: Path, port: int, settings: Mapping[str, str]) -> Iterator[LocalServer]:
    """Start a server with its database in `folder`, without waiting for it.

    Its socket listens from the start, so early requests queue while the server loads.
    """
    empty_database = cache_folder("prefect") / f"empty-{version('prefect')}.db"
    log = folder / "server.log"
    results = folder / "results"  # Prefect pickles every failed flow's exception, asked or not.
    shutil.rmtree(results, ignore_errors=True)
    with _listen(port) as listener, log.open("wb") as output:
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
        # The user's own Prefect settings could name a database that is not ours to touch.
        environment = {k: v for k, v in os.environ.items() if not k.startswith("PREFECT_")}
        environment |= COMMON_SETTINGS | dict(settings)
        environment["PREFECT_HOME"] = str(folder)
        environment["PREFECT_SERVER_CORS_ALLOWED_ORIGINS"] = address
        descriptor = listener.fileno()
        process = subprocess.Popen(
            [sys.executable, "-m", server_process.__name__, str(descriptor), empty_database],
            cwd=folder,
            env=environment,
            pass_fds=[descriptor],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            start_new_session=True,  # After Ctrl-C, the flow still has a state to record.
        )
    with process:
        try:
            yield LocalServer(process, address, log, results)
        finally:
            process.kill()


@contextmanager
def temporary_server() -> Iterator[LocalServer]:
    """Start a server on a free port, with an empty database."""
    with _scratch_folder() as folder:
        _delete_database(folder)
        try:
            with local_server(folder, 0, TEMPORARY_SETTINGS) as server:
                yield server
        finally:
            _delete_database(folder)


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
