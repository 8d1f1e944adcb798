"""Keys that tell whether a stored result still answers the same question."""

import hashlib

import pandas as pd


def content_key(*parts: str | pd.DataFrame) -> str:
    """A hash of texts and of frames' values. A frame's index and storage types do not count."""
    digest = hashlib.sha256()
    for part in parts:
        content = part.encode() if isinstance(part, str) else _row_hashes(part)
        digest.update(hashlib.sha256(content).digest())
    return digest.hexdigest()


def _row_hashes(frame: pd.DataFrame) -> bytes:
    widest = {"M": "datetime64[s]", "i": "float64", "u": "float64", "f": "float64"}
    types = {
        name: widest[dtype.kind] for name, dtype in frame.dtypes.items() if dtype.kind in widest
    }
    hashes = pd.util.hash_pandas_object(frame[sorted(frame)].astype(types), index=False)
    return bytes(hashes.to_numpy())
