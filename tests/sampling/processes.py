"""Start, find and outwait the processes that a test goes on to kill."""

import signal
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

CHECKOUT = Path(__file__).parents[2]
PATIENCE_SECONDS = 180


@contextmanager
def python(script):
    """Run a script. On leaving, it and whatever it still runs are killed."""
    run = psutil.Popen(
        [sys.executable, "-c", script],
        cwd=CHECKOUT,
        # A shell that starts the tests in the background has them ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        yield run
    finally:
        kill_tree(run)
        run.wait()


def kill_tree(root):
    with suppress(psutil.NoSuchProcess):
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def eventually(find):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def descendant(parent, argument):
    """Wait for a process under `parent` that has this argument."""

    def find():
        for process in parent.children(recursive=True):
            with suppress(psutil.Error):
                if argument in process.cmdline():
                    return process
        return None

    return eventually(find)


def survivors(processes):
    """Those that are still running after a generous wait, which are then killed."""
    deadline = time.monotonic() + 30
    while (alive := list(filter(_running, processes))) and time.monotonic() < deadline:
        time.sleep(0.05)
    for process in alive:
        process.kill()
    return alive


def _running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
