"""Copying the publication in force to another store.

Each publication gets a folder of its own there. `current.json` and `index.html` are replaced only
when it is whole, so they lead a reader to the old one or the new one.
"""

import hashlib
import json
from pathlib import Path

from pitchrank.publication.shelf import MANIFEST
from pitchrank.remote import Remote

POINTER = "current.json"
FOLDER = "publications"


def upload(publication: Path, remote: Remote) -> int:
    """Make this the remote's publication, and count the files that had to travel."""
    current = json.loads(remote.read(POINTER) or "{}")
    folder = f"{FOLDER}/{publication.name}"
    if current.get("folder") == folder:
        return 0
    paths = {
        path.relative_to(publication).as_posix(): path
        for path in sorted(publication.rglob("*"))
        if path.is_file() and path.name != MANIFEST
    }
    hashes = {name: _sha256(path) for name, path in paths.items()}
    present = set(remote.names(FOLDER))
    there = {
        sha256: f"{current['folder']}/{name}"
        for name, sha256 in current.get("sha256", {}).items()
        if f"{current['folder']}/{name}" in present
    }
    new = {f"{folder}/{name}": path for name, path in paths.items() if hashes[name] not in there}
    remote.upload(new)
    remote.copy({f"{folder}/{name}": there[h] for name, h in hashes.items() if h in there})

    page = (publication / "report" / "index.html").read_text("utf-8")
    remote.replace("index.html", page.replace('="static/', f'="{folder}/report/static/').encode())
    remote.replace(POINTER, json.dumps({"folder": folder, "sha256": hashes}, indent=1).encode())
    # The one before stays, for those who are reading it.
    for old in {"/".join(name.split("/")[:2]) for name in present} - {
        folder,
        current.get("folder"),
    }:
        remote.delete(old)
    return len(new)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
