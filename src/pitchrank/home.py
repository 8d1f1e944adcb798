"""Where a dataset's files live."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path

from pitchrank.files import typed_path

Dataset = Literal["men", "women"]
EDITS_NAME = r"(?i:edits(\.csv){0,2}(\.txt|\.tsv)?)"
"""What edits.csv is called after an editor has added an ending, or a user a capital."""


def default_root() -> Path:
    return Path(os.environ.get("PITCHRANK_HOME") or user_data_path("pitchrank"))


@dataclass(frozen=True)
class Home:
    """One dataset's folder. Nothing in it records an absolute path, so it can be moved."""

    root: Path
    dataset: Dataset

    @classmethod
    def at(cls, root: str | Path | None, dataset: Dataset = "men") -> "Home":
        return cls(typed_path(root or default_root()).resolve(), dataset)

    @property
    def demo(self) -> "Home":
        return Home(self.root / "demo", self.dataset)

    @property
    def sibling(self) -> "Home":
        """The other dataset's."""
        return Home(self.root, "women" if self.dataset == "men" else "men")

    @property
    def folder(self) -> Path:
        return self.root / self.dataset

    @property
    def settings(self) -> Path:
        return self.folder / "settings.toml"

    @property
    def edits(self) -> Path:
        """edits.csv, or else the file that was meant to have that name."""
        usual = self.folder / "edits.csv"
        return usual if usual in (found := self.edits_files) or not found else found[0]

    @property
    def edits_files(self) -> list[Path]:
        named = (path for path in self.folder.glob("*") if re.fullmatch(EDITS_NAME, path.name))
        return sorted(filter(Path.is_file, named))

    @property
    def tournaments(self) -> Path:
        """The user's own tournament files."""
        return self.folder / "tournaments"

    @property
    def status(self) -> Path:
        return self.folder / "status.json"

    @property
    def outdated_status(self) -> Path:
        return self.folder / "status-outdated.json"

    @property
    def published(self) -> Path:
        return self.folder / "rankings.duckdb"

    @property
    def report(self) -> Path:
        return self.folder / "report" / "index.html"

    @property
    def current(self) -> Path:
        """The link to the publication in force."""
        return self.folder / "current"

    @property
    def publications(self) -> Path:
        return self.folder / "publications"

    @property
    def set_aside(self) -> Path:
        """Publications that an analyst wrote to."""
        return self.folder / "set-aside"

    @property
    def backups(self) -> Path:
        return self.folder / "backups"

    @property
    def replaced(self) -> Path:
        """What restoring a backup took the place of."""
        return self.backups / "replaced"

    @property
    def warehouse(self) -> Path:
        return self.folder / "private" / "warehouse.duckdb"

    @property
    def raw(self) -> Path:
        return self.folder / "private" / "raw"

    @property
    def checkpoints(self) -> Path:
        return self.folder / "private" / "checkpoints"

    @property
    def lock(self) -> Path:
        return self.folder / "private" / "writer.lock"
