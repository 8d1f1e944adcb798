"""Files exactly as they arrived, kept under their hash with a note of their origin."""

import hashlib
import json
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pitchrank.files import PARTIAL, replacing

RESULTS = "results.csv"
SHOOTOUTS = "shootouts.csv"
FORMER_NAMES = "former_names.csv"
GOALSCORERS = "goalscorers.csv"
EDITS = "edits.csv"
FIFA_RANKINGS = "fifa_rankings.csv"
SQUAD_VALUES = "squad_values.csv"
PLAYERS = "players.csv.gz"
VALUATIONS = "player_valuations.csv.gz"
VERSIONS_KEPT = 10
# Files that are named for the days that they cover count as versions of one, or they would pile up.
PAGE_OF_DAYS = r"[\d-]{10}_[\d-]{10}_\d+"


@dataclass(frozen=True)
class RawFile:
    """`name` says what the file holds, whatever it was called at its `origin`."""

    name: str
    origin: str
    sha256: str
    path: Path


@dataclass(frozen=True)
class Receipt:
    """What an address last served, the headers that ask whether it still does, and when."""

    sha256: str
    conditions: dict[str, str]
    timestamp: float = 0


def store(raw_dir: Path, name: str, origin: str, content: bytes) -> RawFile:
    sha256 = _hash(content)
    note = json.dumps({"name": name, "origin": origin})
    _write(raw_dir / f"{sha256}.json", note.encode())
    if not find(raw_dir, name, origin, sha256):
        _write(raw_dir / sha256, content)
    return RawFile(name, origin, sha256, raw_dir / sha256)


def find(raw_dir: Path, name: str, origin: str, sha256: str) -> RawFile | None:
    """The kept file with this hash, unless it is gone or damaged."""
    path = raw_dir / sha256
    intact = path.is_file() and _hash(path.read_bytes()) == sha256
    return RawFile(name, origin, sha256, path) if intact else None


def save_receipt(raw_dir: Path, address: str, receipt: Receipt) -> None:
    _write(_receipt_path(raw_dir, address), json.dumps(vars(receipt)).encode())


def load_receipt(raw_dir: Path, address: str) -> Receipt | None:
    fields = _read_json(_receipt_path(raw_dir, address))
    return Receipt(**fields) if fields else None


def prune(raw_dir: Path, keep: set[str]) -> None:
    """Delete all but the files in `keep` and the last `VERSIONS_KEPT` versions of each name.

    Each of FIFA's releases has a name of its own, so none is ever deleted. Nor is a file that is
    not named by a hash, since we did not write it.
    """
    versions = defaultdict(list)
    for note in sorted(raw_dir.glob("*.json"), key=lambda path: path.stat().st_mtime_ns):
        name = _read_json(note).get("name", "")
        versions[re.sub(PAGE_OF_DAYS, "", name)].append(note.stem)
    kept = keep.union(*(hashes[-VERSIONS_KEPT:] for hashes in versions.values()))
    for path in raw_dir.glob("[0-9a-f]" * 64 + "*"):
        sha256 = _read_json(path).get("sha256") if path.suffix == ".receipt" else path.stem
        if sha256 not in kept or path.suffix == PARTIAL:
            path.unlink()


def _receipt_path(raw_dir: Path, address: str) -> Path:
    return raw_dir / f"{_hash(address.encode())}.receipt"


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_json(path: Path) -> dict[str, Any]:
    """Nothing if the file is absent or damaged, which costs one more download at worst."""
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError):
        return {}


def _write(path: Path, content: bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content)
