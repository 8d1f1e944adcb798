"""Keys that tell whether a stored result still answers the same question.

A key covers its result's own inputs, settings and code, and nothing else.
"""

import hashlib
import re
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pitchrank.resources import PACKAGE

IMPORT = re.compile(r"^\s*from pitchrank\.([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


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
def files_key(*places: str | Path) -> str:
    """A hash of these files and folders, named from the package's own."""
    digest = hashlib.sha256()
    for place in (PACKAGE / place for place in places):
        for path in sorted(place.rglob("*")) if place.is_dir() else [place]:
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.read_bytes())
    return digest.hexdigest()


@cache
def module_key(module: Path, within: tuple[str, ...]) -> str:
    """A hash of a module and of all that it imports from the parts of the package `within`.

    A module's data counts too: the TOML file of its name.
    """
    found, waiting = set(), [module]
    while waiting:
        if (path := waiting.pop()) in found or not path.is_file():
            continue
        found.add(path)
        for source, names in IMPORT.findall(path.read_text("utf-8")):
            if source.startswith(within):
                base = PACKAGE.joinpath(*source.split("."))
                stems = [base, *(base / name for name in re.findall(r"\w+", names))]
                waiting += [stem.with_suffix(".py") for stem in stems]
    return files_key(*sorted(found), *sorted(path.with_suffix(".toml") for path in found))
