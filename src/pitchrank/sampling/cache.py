"""The cache folder: CmdStan, compiled programs, and the files of fits in progress."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from pitchrank.errors import PitchrankError


def cache_folder(name: str) -> Path:
    """A folder of the cache, made if need be. Everything in it can be built again."""
    root = os.environ.get("PITCHRANK_CACHE") or user_cache_path("pitchrank")
    folder = Path(root).expanduser().resolve() / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(error) from error
    return folder


@contextmanager
def scratch() -> Iterator[Path]:
    """A private folder that is removed on leaving or, if this process is killed, by the next.

    A folder is in use while its lock is held, and the system frees the locks of a dead process.
    """
    root = cache_folder("scratch")
    if "," in str(root):
        raise _unusable(f"CmdStan would read the comma in {root} as a list of files")
    try:
        with ExitStack() as stack:
            with FileLock(root / "sweep.lock"):
                for left in root.glob("*/"):
                    with suppress(Timeout), FileLock(left / "in-use.lock", blocking=False):
                        shutil.rmtree(left, ignore_errors=True)
                folder = Path(tempfile.mkdtemp(dir=root))
                stack.enter_context(FileLock(folder / "in-use.lock"))
            try:
                yield folder
            finally:
                with FileLock(root / "sweep.lock"):
                    shutil.rmtree(folder, ignore_errors=True)
    except OSError as error:
        raise _unusable(error) from error


def _unusable(cause: OSError | str) -> PitchrankError:
    return PitchrankError(
        f"Cannot work in the cache folder: {cause}. "
        "Set PITCHRANK_CACHE to another, which you can write to and which has free space."
    )
