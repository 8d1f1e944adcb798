"""A folder on any store that fsspec knows. No message names its address, which may be secret."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import Any

from pitchrank.errors import PitchrankError
from pitchrank.files import PARTIAL


class Remote:
    """Files are named by their paths below the folder, and copied many at once where possible."""

    def __init__(self, url: str, options: Mapping[str, Any]) -> None:
        import fsspec

        self._fs, self._root = fsspec.url_to_fs(url, **options, skip_instance_cache=True)

    def names(self, folder: str) -> list[str]:
        """Every file below a folder."""
        found = self._fs.find(self._path(folder))
        return sorted(str(PurePosixPath(path).relative_to(self._root)) for path in found)

    def read(self, name: str) -> bytes | None:
        try:
            return bytes(self._fs.cat_file(self._path(name)))
        except FileNotFoundError:
            return None

    def upload(self, files: Mapping[str, Path]) -> None:
        if files:
            self._fs.put([str(path) for path in files.values()], self._made_room(files))

    def download(self, name: str, to: Path) -> None:
        self._fs.get_file(self._path(name), str(to))

    def copy(self, originals: Mapping[str, str]) -> None:
        """Make each named file from another that is already there, so that it does not travel."""
        if originals:
            self._fs.copy(list(map(self._path, originals.values())), self._made_room(originals))

    def replace(self, name: str, content: bytes) -> None:
        """Write a file so that a reader finds the old one or the new one."""
        [partial] = self._made_room({name + PARTIAL: None})
        self._fs.pipe_file(partial, content)
        self._fs.mv(partial, self._path(name))

    def delete(self, folder: str) -> None:
        self._fs.rm(self._path(folder), recursive=True)

    def _path(self, name: str) -> str:
        return f"{self._root.rstrip('/')}/{name}"

    def _made_room(self, files: Mapping[str, object]) -> list[str]:
        paths = list(map(self._path, files))
        for folder in {path.rpartition("/")[0] for path in paths}:
            self._fs.makedirs(folder, exist_ok=True)
        return paths


@contextmanager
def opened(url: str, dataset: str, options: Mapping[str, Any], setting: str) -> Iterator[Remote]:
    """A dataset's folder at the address that a setting gives."""
    try:
        yield Remote(f"{url.rstrip('/')}/{dataset}", options)
    except PitchrankError:
        raise
    except ImportError as error:
        raise PitchrankError(
            f"{setting} needs a driver that is not installed. For S3, install pitchrank with its "
            '`s3` extra: pip install ".[s3]". For other stores, see fsspec\'s list of drivers.'
        ) from error
    except Exception as error:  # the drivers' errors share no base class
        raise PitchrankError(
            f"The store at {setting} could not be used ({type(error).__name__}). Check its "
            "address, the credentials and the network."
        ) from error
