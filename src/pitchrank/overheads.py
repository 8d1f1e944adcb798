"""Work that Python and NumPy do by default, and that a command has no use for."""

import atexit
import gc
import os

OBJECTS_BETWEEN_COLLECTIONS = 50_000


def spare_the_collector() -> None:
    """A run imports a million objects that never become garbage. Scanning them costs seconds."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def share_freed_memory() -> None:
    """Arrow's own allocator keeps what it frees from NumPy's use. Call this before importing it."""
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")


def let_threads_sleep() -> None:
    """OpenBLAS's idle threads spin from the moment that NumPy is imported, so call this first."""
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
