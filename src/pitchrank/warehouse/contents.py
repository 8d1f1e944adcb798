"""The list of the files that we wrote in a backup's folder, or in a folder on a store.

It is written before them and deleted after them. A file that it does not name is never deleted.
"""

import hashlib
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel, ValidationError

from pitchrank import clock
from pitchrank.remote import Remote, draft_of

CONTENTS = "contents.json"
WHOLE = "whole"
"""The empty file that goes last into a backup's folder on a store."""
STAMP = "%Y-%m-%dT%H%M%S.%f"
UNLISTED = re.compile(
    r"(warehouse|rankings)\.duckdb|settings\.toml|edits\.csv|tournaments/[^/]+\.toml"
    r"|months\.json|parquet/\w+\.parquet|report/(index\.html|(data|static)/[\w./-]+\.(js|css|svg))"
)
"""The files in the folders of 0.2.0, which wrote no list."""


class Contents(BaseModel):
    milestone: str
    sha256: dict[str, str]

    @classmethod
    def of(cls, folder: Path, paths: Iterable[Path], milestone: str) -> "Contents":
        hashes = {path.relative_to(folder).as_posix(): file_hash(path) for path in sorted(paths)}
        return cls(milestone=milestone, sha256=hashes)

    @classmethod
    def unlisted(cls, names: Iterable[str], milestone: str = "") -> "Contents":
        return cls(milestone=milestone, sha256=dict.fromkeys(filter(UNLISTED.fullmatch, names), ""))

    @classmethod
    def read(cls, remote: Remote, folder: str) -> "Contents | None":
        try:
            return cls.model_validate_json(remote.read(f"{folder}/{CONTENTS}") or "")
        except ValidationError:
            return None

    def write(self, remote: Remote, folder: str) -> None:
        remote.replace(f"{folder}/{CONTENTS}", self.model_dump_json(indent=1).encode())

    def damaged(self, folder: Path) -> list[str]:
        """The files of a local folder that are not as they were written."""
        return [
            name for name, was in self.sha256.items() if was and file_hash(folder / name) != was
        ]

    def discard(self, remote: Remote, folder: str) -> None:
        present = remote.listing(folder)
        for names in ([WHOLE], [*self.sha256, *map(draft_of, self.sha256)], [CONTENTS]):
            remote.delete([f"{folder}/{name}" for name in names if name in present])


def file_hash(path: Path) -> str:
    """Empty if there is no such file."""
    if not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def new_stamp() -> str:
    """The name of a folder that is made now."""
    return clock.now().strftime(STAMP)


def is_stamp(name: str) -> bool:
    """Whether a folder is named by its time, as all of ours are."""
    return bool(re.fullmatch(r"\d{4}-\d\d-\d\dT\d{6}\.\d{6}", name))


def time_of(name: str) -> datetime:
    return datetime.strptime(name, STAMP).replace(tzinfo=UTC)
