"""Paths as users type them, and writing a file so that a crash leaves the old one or the new."""

import fcntl
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

PARTIAL = ".partial"


def typed_path(text: str | Path) -> Path:
    """A leading ~ stands for a home folder, if there is one. If not, it is part of a name."""
    return Path(os.path.expanduser(text))  # noqa: PTH111 - pathlib's raises


def is_file(path: Path) -> bool:
    """What a user types may even be too long for a file's name."""
    return os.path.isfile(path)  # noqa: PTH113 - pathlib's raises, before Python 3.14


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


def differing(folder: Path, sizes: Mapping[str, int]) -> list[str]:
    """Those of a folder's files that are missing, or not of the size given."""
    paths = {name: folder / name for name in sizes}
    return [n for n, path in paths.items() if not path.is_file() or path.stat().st_size != sizes[n]]
