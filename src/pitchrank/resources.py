"""The files that ship with the package."""

from importlib.resources import files
from pathlib import Path

PACKAGE = Path(str(files("pitchrank")))
SQL = PACKAGE / "sql"
