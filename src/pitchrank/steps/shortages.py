"""Saying in words that the machine, and not the data, stopped a run."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from pitchrank.errors import PitchrankError
from pitchrank.home import Home
from pitchrank.warehouse import schema

OF_MEMORY = (MemoryError, duckdb.OutOfMemoryException)
OF_STORAGE = (OSError, duckdb.IOException, duckdb.FatalException, duckdb.TransactionException)
# DuckDB gives a failed commit or checkpoint one type, and its cause only as text.
MEMORY_CAUSES = ("Out of Memory", "could not allocate", "failed to allocate", "failed to pin")
DAMAGE_CAUSES = ("Corrupt database file",)


@contextmanager
def explained(home: Home) -> Iterator[None]:
    try:
        yield
    except (*OF_MEMORY, *OF_STORAGE) as error:
        if _is_of_memory(error):
            raise PitchrankError(
                "The run ran out of memory. The last publication is unchanged. Close other "
                "programs, or give it 4 GB or more, and run again."
            ) from error
        if _has_cause(error, DAMAGE_CAUSES):
            raise schema.lost(home, f"is damaged ({error})") from error
        raise PitchrankError(
            f"Reading or writing failed: {error}. The last publication is unchanged. Check that "
            f"{home.folder} is writable and its disk has space, and run again."
        ) from error


def _is_of_memory(error: Exception) -> bool:
    if isinstance(error, OSError):
        return error.errno == errno.ENOMEM
    return isinstance(error, OF_MEMORY) or _has_cause(error, MEMORY_CAUSES)


def _has_cause(error: Exception, causes: tuple[str, ...]) -> bool:
    return isinstance(error, duckdb.Error) and any(cause in str(error) for cause in causes)
