"""Fetch one delivery: from a folder, a file, an address, or the default feeds."""

from codecs import BOM_UTF8
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import httpx
from anyio.from_thread import start_blocking_portal
from pydantic import HttpUrl

from pitchrank.errors import RefusedError
from pitchrank.files import typed_path
from pitchrank.sources import raw
from pitchrank.sources.download import Downloader, DownloadError, Limits, NotFoundError, open_client
from pitchrank.sources.fifa import FifaAddresses, FifaFeed
from pitchrank.sources.raw import (
    EDITS,
    FIFA_RANKINGS,
    FORMER_NAMES,
    GOALSCORERS,
    PLAYERS,
    RESULTS,
    SHOOTOUTS,
    SQUAD_VALUES,
    VALUATIONS,
    RawFile,
)

GITHUB = "https://raw.githubusercontent.com/martj42"
TABLE_SUFFIXES = (".csv", ".tsv", ".txt")


class FeedSettings(Limits, FifaAddresses):
    """The default feeds' addresses, and the limits on every download."""

    men_url: HttpUrl = HttpUrl(f"{GITHUB}/international_results/master/")
    women_url: HttpUrl = HttpUrl(f"{GITHUB}/womens-international-results/master/")
    squads_url: HttpUrl = HttpUrl("https://pub-e682421888d945d684bcae8890b0ec20.r2.dev/data/")


@dataclass(frozen=True)
class Delivery:
    """`results` holds the results table, and whichever of the files beside it there are."""

    results: list[RawFile]
    fifa: list[RawFile] = field(default_factory=list)
    fifa_problem: str | None = None
    scorers_problem: str | None = None
    squads: list[RawFile] = field(default_factory=list)
    squads_problem: str | None = None


# Gives a source folder's file by its name, or raises NotFoundError.
Folder = Callable[[str], Awaitable[RawFile]]


def fetch(source: str | None, dataset: str, settings: FeedSettings, raw_dir: Path) -> Delivery:
    """Keep the source's files in `raw_dir`. With no source, those are the feed's results."""
    # The portal has a thread of its own, so this also works where an event loop is running.
    with start_blocking_portal() as portal:
        if source is None or "://" in source:
            return portal.call(_download, source, dataset, settings, raw_dir)
        return portal.call(_copy, typed_path(source).absolute(), settings, raw_dir)


def fetch_tables(dataset: str, settings: FeedSettings, raw_dir: Path) -> Delivery:
    """FIFA's releases and the squads' values, from their own addresses, with no results."""

    async def download() -> Delivery:
        async with open_client(settings) as client:
            downloader = Downloader(client, settings, raw_dir)
            delivery = Delivery([], *await FifaFeed(downloader, settings, dataset).fetch())
            if dataset != "men":
                return delivery
            folder = partial(downloader.beneath, httpx.URL(str(settings.squads_url)))
            return await _with_squads(delivery, folder, PLAYERS, VALUATIONS)

    with start_blocking_portal() as portal:
        return portal.call(download)


def keep_edits(path: Path, limits: Limits, raw_dir: Path) -> list[RawFile]:
    """The user's edits, kept like a download. No file, or an empty one, holds none."""
    if not path.exists():
        return []
    file = keep_file(EDITS, path, limits, raw_dir, "Make it a readable file, or move it away.")
    return [file] if file.path.read_bytes().removeprefix(BOM_UTF8).strip() else []


def keep_file(name: str, path: Path, limits: Limits, raw_dir: Path, remedy: str) -> RawFile:
    try:
        with path.open("rb") as file:
            content = file.read(limits.max_bytes + 1)
    except OSError as error:
        kind = NotFoundError if isinstance(error, FileNotFoundError) else RefusedError
        raise kind(f"Could not read {path}: {error.strerror}. {remedy}") from None
    limits.check_size(len(content), str(path))
    return raw.store(raw_dir, name, str(path), content)


async def _copy(source: Path, limits: Limits, raw_dir: Path) -> Delivery:
    async def read(name: str) -> RawFile:
        remedy = f"--source takes a folder that holds {RESULTS}, a results table, or a URL."
        return keep_file(
            name, source / name if source.is_dir() else source, limits, raw_dir, remedy
        )

    return await _whole_folder(read) if source.is_dir() else Delivery([await read(RESULTS)])


async def _download(
    source: str | None, dataset: str, settings: FeedSettings, raw_dir: Path
) -> Delivery:
    async with open_client(settings) as client:
        downloader = Downloader(client, settings, raw_dir)
        try:
            if source is None:
                return await _default_feed(downloader, dataset, settings)
            return await _address(downloader, _parse_url(source))
        except DownloadError as error:
            raise type(error)(
                f"{error} Try again later, read a folder, file or other URL with --source, "
                "or run `pitchrank demo`, which needs no feed."
            ) from None


async def _default_feed(downloader: Downloader, dataset: str, settings: FeedSettings) -> Delivery:
    base = httpx.URL(str(settings.men_url if dataset == "men" else settings.women_url))
    optional = (SHOOTOUTS, FORMER_NAMES) if dataset == "men" else (SHOOTOUTS,)
    return await _results(partial(downloader.beneath, base), optional)


async def _address(downloader: Downloader, url: httpx.URL) -> Delivery:
    """An address that is not plainly a table or a folder is tried as a folder first."""
    folder = partial(downloader.beneath, url)
    if url.path.endswith("/"):
        return await _whole_folder(folder)
    if not url.query and not url.path.lower().endswith(TABLE_SUFFIXES):
        with suppress(NotFoundError):
            return await _whole_folder(folder)
    return Delivery([await downloader.file(RESULTS, url)])


async def _whole_folder(folder: Folder) -> Delivery:
    delivery = await _results(folder, (SHOOTOUTS, FORMER_NAMES))
    fifa, problem = await _if_possible(folder, FIFA_RANKINGS)
    delivery = await _with_squads(delivery, folder, SQUAD_VALUES)
    return replace(delivery, fifa=fifa, fifa_problem=problem)


async def _with_squads(delivery: Delivery, folder: Folder, *names: str) -> Delivery:
    squads, problem = await _if_possible(folder, *names)
    return replace(delivery, squads=squads, squads_problem=problem)


async def _results(folder: Folder, optional: tuple[str, ...]) -> Delivery:
    files = [await folder(RESULTS)]
    for name in optional:
        with suppress(NotFoundError):
            files.append(await folder(name))
    scorers, problem = await _if_possible(folder, GOALSCORERS)
    return Delivery(files + scorers, scorers_problem=problem)


async def _if_possible(folder: Folder, *names: str) -> tuple[list[RawFile], str | None]:
    """Files that the run can do without, or else what went wrong. Their absence is no fault."""
    try:
        return [await folder(name) for name in names], None
    except NotFoundError:
        return [], None
    except RefusedError as error:
        return [], str(error)


def _parse_url(source: str) -> httpx.URL:
    try:
        return httpx.URL(str(HttpUrl(source)))
    except (ValueError, httpx.InvalidURL):
        raise RefusedError(
            "--source is not a valid http or https address. Correct it, or give a folder or file."
        ) from None
