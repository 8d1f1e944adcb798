"""A sequential system's state at a few month-ends, so that a change replays only what follows it.

Each is a file named by the key of all that it rests on. So none is ever stale, and any may be
deleted.
"""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from pitchrank.files import replacing
from pitchrank.months import shifted
from pitchrank.ratings.sequential import Checkpoint, PlayedMonth
from pitchrank.warehouse.retention import spread

KEPT = {1: 4, 12: 3, 120: 20}
"""For periods of so many months, how many of the last ones have their end kept."""


class Checkpoints:
    """`keys` has each month with a match, in order, and the key of the estimate at its end."""

    def __init__(self, folder: Path, keys: Mapping[date, str]) -> None:
        self._folder = folder
        self._paths = {month: folder / f"{key}.npz" for month, key in keys.items()}
        self._kept = spread({month: 12 * month.year + month.month - 1 for month in keys}, KEPT)

    def before(self, month: date) -> Checkpoint | None:
        """The newest from which a replay still plays the last month with a match up to this one."""
        stored = set(self._folder.glob("*.npz"))
        earlier = [played for played in self._paths if played <= month][:-1]
        for played in reversed(earlier):
            if (path := self._paths[played]) in stored:
                with suppress(BadZipFile, EOFError, ValueError), np.load(path) as state:
                    return Checkpoint(shifted(played, 1), dict(state))
                path.unlink()
        return None

    def offer(self, played: PlayedMonth) -> None:
        path = self._paths[played.month]
        if played.month in self._kept and not path.exists():
            with replacing(path) as partial, partial.open("wb") as file:
                np.savez(file, allow_pickle=False, **played.state())

    def prune(self) -> None:
        for path in set(self._folder.glob("*")) - {self._paths[month] for month in self._kept}:
            path.unlink()
