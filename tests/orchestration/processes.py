"""Starting, watching and ending the real processes that these tests use."""

import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil

PATIENCE_SECONDS = 240


def environment(folder, **variables):
    """An environment with none of the Prefect settings of the user or of the test session."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("PREFECT_")}
    return inherited | {"PREFECT_HOME": str(folder / "prefect-home")} | variables


def eventually(condition):
    """The first true value that `condition` gives. Asking costs a server time, so it slows down."""
    deadline, pause = time.monotonic() + PATIENCE_SECONDS, 0.1
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {condition}"
        time.sleep(pause := min(1.2 * pause, 1))
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def descendants(process):
    return psutil.Process(process.pid).children(recursive=True)


def descendant_running(process, module):
    for child in descendants(process):
        with suppress(psutil.NoSuchProcess):
            if module in child.cmdline():
                return child
    return None


def all_ended(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                return False
    return True


@contextmanager
def started(command, **options):
    """With Ctrl-C in force, which a suite that was started in the background ignores."""
    options |= {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, text=True, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                for child in [*descendants(process), process]:
                    with suppress(psutil.NoSuchProcess):
                        child.kill()
