"""Child processes that never outlive their parent, even when it is killed.

The child leads a process group of its own and watches its stdin, a pipe that the system closes
however the parent ends. The separate group also keeps Ctrl-C away from it, so the parent decides
the order in which things stop.
"""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any


@contextmanager
def tethered(
    module: str, arguments: list[str], grace_seconds: float, **options: Any
) -> Iterator[subprocess.Popen[bytes]]:
    """Run a module that calls `die_with_parent`. On leaving, end it and all that it started."""
    command = [sys.executable, "-P", "-m", module, *arguments]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, start_new_session=True, **options
    ) as process:
        try:
            yield process
        finally:
            try:
                process.terminate()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(grace_seconds)
            finally:
                # Linux raises the first for an empty group, and macOS the second.
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)


def die_with_parent() -> None:
    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.killpg(os.getpid(), signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()
