"""A table that a user gives to a command or to the reader: a file, or a DataFrame."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from pitchrank.errors import PitchrankError
from pitchrank.files import typed_path
from pitchrank.sources.raw import RawFile

Given: TypeAlias = str | Path | pd.DataFrame
FRAME = "the DataFrame"


@contextmanager
def as_file(given: Given) -> Iterator[RawFile]:
    """A DataFrame is read just as its CSV would be, so its first row is line 2."""
    if isinstance(given, pd.DataFrame):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "frame.csv")
            given.to_csv(path, index=any(given.index.names), date_format="%Y-%m-%d")
            yield RawFile(FRAME, FRAME, "", path)
    elif isinstance(given, str | Path):
        path = typed_path(given)
        try:
            yield RawFile(path.name, str(path), "", path)
        except OSError as error:
            raise PitchrankError(f"{path} cannot be read: {error.strerror}.") from error
    else:
        raise PitchrankError(f"Give a file's path or a DataFrame, not a {type(given).__name__}.")
