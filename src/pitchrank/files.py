"""Writing a file so that a crash leaves the old one or the new one, never a part."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PARTIAL = ".partial"


def flush(path: Path) -> None:
    """Wait until a file's content is on the disk."""
    with path.open("rb") as file:
        os.fsync(file.fileno())


def is_locked(path: Path, *, against_readers: bool = False) -> bool:
    """Whether another process's lock keeps out a writer or, if asked, even a reader."""
    mode, lock = ("rb", fcntl.LOCK_SH) if against_readers else ("r+b", fcntl.LOCK_EX)
    with suppress(OSError), path.open(mode) as file:
        try:
            fcntl.lockf(file, lock | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            return True
    return False


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + PARTIAL)
    partial.unlink(missing_ok=True)
    try:
        yield partial
        flush(partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
