"""Keys that tell whether derived data still holds: hashes of its data, settings and code."""

import hashlib
import os
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pitchrank.resources import PACKAGE


def content_key(*parts: str | bytes) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return digest.hexdigest()


def row_hashes(frame: pd.DataFrame) -> NDArray[np.uint64]:
    """A hash of each row's values. The index and the storage types do not count."""
    widest = {"M": "datetime64[s]", "i": "float64", "u": "float64", "f": "float64"}
    types = {
        name: widest[dtype.kind] for name, dtype in frame.dtypes.items() if dtype.kind in widest
    }
    hashes = pd.util.hash_pandas_object(frame[sorted(frame)].astype(types), index=False)
    return np.asarray(hashes)


@cache
def code_key() -> str:
    """A hash of the whole package and its linked folders: an upgrade rebuilds all derived data."""
    digest = hashlib.sha256()
    for folder, below, names in os.walk(PACKAGE, followlinks=True):
        below[:] = sorted(set(below) - {"__pycache__"})
        for name in sorted(names):
            digest.update(name.encode() + Path(folder, name).read_bytes())
    return digest.hexdigest()
