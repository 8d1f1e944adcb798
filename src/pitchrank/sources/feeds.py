"""Fetch one delivery: from a folder, a file, an address, or the default feeds."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import httpx
from anyio.from_thread import start_blocking_portal
from pydantic import HttpUrl

from pitchrank.errors import RefusedError
from pitchrank.sources import raw
from pitchrank.sources.download import Downloader, DownloadError, Limits, NotFoundError, open_client
from pitchrank.sources.fifa import FifaAddresses, FifaFeed
from pitchrank.sources.raw import FIFA_RANKINGS, FORMER_NAMES, RESULTS, SHOOTOUTS, RawFile

GITHUB = "https://raw.githubusercontent.com/martj42"
TABLE_SUFFIXES = (".csv", ".tsv", ".txt")


class FeedSettings(Limits, FifaAddresses):
    """The default feeds' addresses, and the limits on every download."""

    men_url: HttpUrl = HttpUrl(f"{GITHUB}/international_results/master/")
    women_url: HttpUrl = HttpUrl(f"{GITHUB}/womens-international-results/master/")


@dataclass(frozen=True)
class Delivery:
    """`results` holds the results table, and the shoot-outs and former names if there are any."""

    results: list[RawFile]
    fifa: list[RawFile] = field(default_factory=list)
    fifa_problem: str | None = None


# Gives a source folder's file by its name, or raises NotFoundError.
Folder = Callable[[str], Awaitable[RawFile]]


def fetch(source: str | None, dataset: str, settings: FeedSettings, raw_dir: Path) -> Delivery:
    """Keep the source's files in `raw_dir`. The default feeds are contacted only with no source."""
    # The portal has a thread of its own, so this also works where an event loop is running.
    with start_blocking_portal() as portal:
        if source is None or "://" in source:
            return portal.call(_download, source, dataset, settings, raw_dir)
        return portal.call(_copy, Path(source).expanduser(), settings, raw_dir)


async def _copy(source: Path, limits: Limits, raw_dir: Path) -> Delivery:
    async def read(name: str) -> RawFile:
        path = source / name if source.is_dir() else source
        try:
            with path.open("rb") as file:
                content = file.read(limits.max_bytes + 1)
        except OSError as error:
            kind = NotFoundError if isinstance(error, FileNotFoundError) else RefusedError
            raise kind(
                f"Could not read {path}: {error.strerror}. "
                f"--source takes a folder that holds {RESULTS}, a results table, or a URL."
            ) from None
        limits.check_size(len(content), str(path))
        return raw.store(raw_dir, name, str(path), content)

    return await _whole_folder(read) if source.is_dir() else Delivery([await read(RESULTS)])


async def _download(
    source: str | None, dataset: str, settings: FeedSettings, raw_dir: Path
) -> Delivery:
    async with open_client(settings) as client:
        downloader = Downloader(client, settings, raw_dir)
        try:
            if source is None:
                return await _default_feeds(downloader, dataset, settings)
            return await _address(downloader, _parse_url(source))
        except DownloadError as error:
            raise RefusedError(
                f"{error} Try again later, read a folder, file or other URL with --source, "
                "or run `pitchrank demo`, which needs no feed."
            ) from None


async def _default_feeds(downloader: Downloader, dataset: str, settings: FeedSettings) -> Delivery:
    base = httpx.URL(str(settings.men_url if dataset == "men" else settings.women_url))
    optional = (SHOOTOUTS, FORMER_NAMES) if dataset == "men" else (SHOOTOUTS,)
    results = await _results(partial(_beneath, downloader, base), optional)
    return Delivery(results, *await FifaFeed(downloader, settings, dataset).fetch())


async def _address(downloader: Downloader, url: httpx.URL) -> Delivery:
    """An address that is not plainly a table or a folder is tried as a folder first."""
    folder = partial(_beneath, downloader, url)
    if url.path.endswith("/"):
        return await _whole_folder(folder)
    if not url.query and not url.path.lower().endswith(TABLE_SUFFIXES):
        with suppress(NotFoundError):
            return await _whole_folder(folder)
    return Delivery([await downloader.file(RESULTS, url)])


async def _beneath(downloader: Downloader, base: httpx.URL, name: str) -> RawFile:
    path, mark, query = base.raw_path.partition(b"?")
    address = path.rstrip(b"/") + b"/" + name.encode() + mark + query
    return await downloader.file(name, base.copy_with(raw_path=address))


async def _whole_folder(folder: Folder) -> Delivery:
    results = await _results(folder, (SHOOTOUTS, FORMER_NAMES))
    try:
        return Delivery(results, [await folder(FIFA_RANKINGS)])
    except NotFoundError:
        return Delivery(results)
    except RefusedError as error:
        return Delivery(results, fifa_problem=str(error))


async def _results(folder: Folder, optional: tuple[str, ...]) -> list[RawFile]:
    files = [await folder(RESULTS)]
    for name in optional:
        with suppress(NotFoundError):
            files.append(await folder(name))
    return files


def _parse_url(source: str) -> httpx.URL:
    try:
        return httpx.URL(str(HttpUrl(source)))
    except (ValueError, httpx.InvalidURL):
        raise RefusedError(
            "--source is not a valid http or https address. Correct it, or give a folder or file."
        ) from None
