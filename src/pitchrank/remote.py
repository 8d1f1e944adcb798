"""A folder on any store that fsspec knows. No message names its address, which may be secret."""

import mimetypes
import posixpath
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import urlsplit

from pitchrank.errors import HostKeyError, PitchrankError

SFTP = {"sftp", "ssh"}
SAME_DRIVER = {"s3a": "s3", "gcs": "gs", "ssh": "sftp"}
TYPE_OPTIONS = {"s3": "ContentType", "gs": "content_type"}
"""What each driver calls a file's content type, without which a browser downloads a page."""
AT_ONCE = 16


class Remote:
    """Files are named by their paths below the folder."""

    def __init__(self, address: str | Path, options: Mapping[str, Any] | None = None) -> None:
        import fsspec

        if isinstance(address, Path):
            self._fs, self._root = fsspec.filesystem("file"), str(address)
        else:
            if SFTP.intersection(re.split("://|::", address)):
                from pitchrank.sftp import KnownHostSFTP

                for protocol in SFTP:
                    fsspec.register_implementation(protocol, KnownHostSFTP, clobber=True)
            self._fs, self._root = fsspec.url_to_fs(
                address, **(options or {}), skip_instance_cache=True
            )
        # An object store has no folders, writes a file at one stroke, and can copy one itself.
        self.is_object_store: bool = self._fs.async_impl

    def listing(self, folder: str) -> dict[str, str]:
        """Every file below a folder, with a text that changes whenever the file is written."""
        top = self._path(folder)
        self._fs.invalidate_cache()
        return {
            path.removeprefix(f"{top}/"): f"{info['size']} {info.get('ETag') or info.get('mtime')}"
            for path, info in sorted(self._fs.find(top, detail=True).items())
            if path != top
        }

    def read(self, name: str) -> bytes | None:
        try:
            return bytes(self._fs.cat_file(self._path(name)))
        except FileNotFoundError:
            return None

    def download(self, name: str, to: Path) -> None:
        to.parent.mkdir(parents=True, exist_ok=True)
        self._fs.get_file(self._path(name), str(to))

    def upload(self, files: Mapping[str, Path]) -> None:
        self._make_room(files)
        self._each(
            files, lambda n: self._fs.put_file(str(files[n]), self._path(n), **self._type(n))
        )

    def copy(self, originals: Mapping[str, str]) -> None:
        """Make each named file of an object store from another that is already there."""
        self._each(originals, lambda n: self._fs.cp_file(self._path(originals[n]), self._path(n)))

    def replace(self, name: str, content: bytes) -> None:
        """Write a file so that a reader finds the old one or the new one."""
        self._make_room([name])
        draft = self._path(name if self.is_object_store else draft_of(name))
        self._fs.pipe_file(draft, content, **self._type(name))
        if not self.is_object_store:
            self._fs.mv(draft, self._path(name))

    def delete(self, names: Collection[str]) -> None:
        """Delete these files, and the folders that this leaves empty."""
        self._each(names, lambda name: self._fs.rm_file(self._path(name)))
        folders = {str(up) for name in names for up in PurePosixPath(name).parents[:-1]}
        for folder in [] if self.is_object_store else sorted(folders, reverse=True):
            with suppress(OSError):
                self._fs.rmdir(self._path(folder))

    def close(self) -> None:
        if connection := getattr(self._fs, "client", None):  # SFTP's
            connection.close()

    def _path(self, name: str) -> str:
        return f"{self._root.rstrip('/')}/{name}"

    def _type(self, name: str) -> dict[str, str]:
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        return {TYPE_OPTIONS[each]: kind for each in self._fs.protocol if each in TYPE_OPTIONS}

    def _make_room(self, names: Iterable[str]) -> None:
        for folder in {posixpath.dirname(self._path(name)) for name in names}:
            self._fs.makedirs(folder, exist_ok=True)

    def _each(self, names: Iterable[str], work: Callable[[str], object]) -> None:
        with ThreadPoolExecutor(AT_ONCE) as pool:
            list((pool.map if self.is_object_store else map)(work, names))


def draft_of(name: str) -> str:
    """Where `replace` writes a file before it is whole."""
    folder, file = posixpath.split(name)
    return posixpath.join(folder, f".{file}.pitchrank-draft")


def address_of(setting: str, start: Path, *below: str) -> str | Path:
    """A local folder's real path, counted from `start`, or else another store's URL."""
    scheme, marked, path = setting.partition("://")
    if marked and scheme not in ("file", "local"):
        return "/".join([setting.rstrip("/"), *below])
    folder = Path(path if marked else setting.removeprefix("file:")).expanduser()
    return start.joinpath(folder, *below).resolve()


def is_within(inner: str | Path, outer: str | Path) -> bool:
    """However the two addresses are spelt. Case is ignored, as it is by some disks."""

    def plain(address: str | Path) -> str:
        if isinstance(address, Path):
            return f"{str(address).rstrip('/')}/".casefold()
        url = urlsplit(address.rpartition("::")[2])
        path = posixpath.normpath(f"/{url.path.lstrip('/')}").rstrip("/")
        return f"{SAME_DRIVER.get(url.scheme, url.scheme)}://{url.hostname}{path}/".casefold()

    return plain(inner).startswith(plain(outer))


@contextmanager
def opened(address: str | Path, options: Mapping[str, Any], setting: str) -> Iterator[Remote]:
    """The folder at the address that a setting gives. Any failure is a `PitchrankError`."""
    try:
        with closing(Remote(address, options)) as remote:
            yield remote
    except PitchrankError:
        raise
    except HostKeyError as error:
        raise PitchrankError(f"The store at {setting} was not used: {error}.") from error
    except ImportError as error:
        raise PitchrankError(
            f"The store at {setting} needs a driver that is not installed. Install pitchrank with "
            'its `s3`, `gcs` or `sftp` extra, as in: pip install ".[s3]". For other stores, see '
            "fsspec's list of drivers."
        ) from error
    except Exception as error:  # the drivers' errors share no base class
        raise PitchrankError(
            f"The store at {setting} could not be used ({type(error).__name__}). Check its "
            "address, the credentials and the network."
        ) from error
