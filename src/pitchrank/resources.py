"""The files that ship with the package."""

import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path

PACKAGE = Path(str(files("pitchrank")))
SQL = PACKAGE / "sql"


@cache
def code_key() -> str:
    """A hash of the installed code and its data, so that an upgrade recomputes what it affects."""
    digest = hashlib.sha256()
    for entry in sorted(PACKAGE.iterdir()):
        for path in [entry, *sorted(entry.rglob("*"))]:
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.read_bytes())
    return digest.hexdigest()
