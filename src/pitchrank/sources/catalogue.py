"""The sources of matches beside the feed, and how the files of any one of them are had."""

from pathlib import Path

from anyio.from_thread import start_blocking_portal
from pydantic import BaseModel, ConfigDict

from pitchrank.files import typed_path
from pitchrank.sources.claims import ClaimSource
from pitchrank.sources.download import Downloader, Limits, open_client
from pitchrank.sources.eloratings import Eloratings
from pitchrank.sources.feeds import keep_file
from pitchrank.sources.fifa_calendar import FifaCalendar
from pitchrank.sources.raw import RawFile
from pitchrank.sources.visits import Visit


class FeedSwitch(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    enabled: bool = True


class ClaimSources(BaseModel):
    """The settings under `[sources]`. A field here, under the source's name, registers it.

    Where scores differ and nothing else decides, the source that comes first here stands.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    fifa: FifaCalendar = FifaCalendar()
    eloratings: Eloratings = Eloratings()
    feed: FeedSwitch = FeedSwitch()

    def of(self, dataset: str) -> list[ClaimSource]:
        """Those beside the feed that cover the dataset, and are not turned off."""
        others = (source for _, source in self if isinstance(source, ClaimSource))
        return [source for source in others if source.enabled and dataset in source.datasets]

    def read(self, dataset: str) -> list[str]:
        """The names of those that a run reads."""
        return [source.name for source in self.of(dataset)] + ["feed"] * self.feed.enabled

    def by_trust(self, dataset: str) -> list[str]:
        """The names of those whose claims count. The feed's always do: they are the history."""
        return [source.name for source in self.of(dataset)] + ["feed"]


def claim_files(
    source: ClaimSource, dataset: str, folder: str | None, limits: Limits, raw_dir: Path
) -> list[RawFile]:
    """From the source's own address, unless a `folder` is given, where there may be none."""
    if folder is None:
        return download_files(source, dataset, limits, raw_dir)
    return copy_files(source, typed_path(folder).absolute(), limits, raw_dir)


def download_files(
    source: ClaimSource, dataset: str, limits: Limits, raw_dir: Path
) -> list[RawFile]:
    """The source's files from its address, kept in `raw_dir`."""

    async def visit() -> list[RawFile]:
        async with open_client(limits) as client:
            downloader = Downloader(client, limits, raw_dir)
            return await source.fetch(
                Visit(downloader, source.name, source.requests_per_day), dataset
            )

    with start_blocking_portal() as portal:
        return portal.call(visit)


def copy_files(source: ClaimSource, folder: Path, limits: Limits, raw_dir: Path) -> list[RawFile]:
    """The source's files in a source folder, kept in `raw_dir`. There may be none."""
    remedy = "Make it a readable file, or move it away."
    return [
        keep_file(path.relative_to(folder).as_posix(), path, limits, raw_dir, remedy)
        for path in sorted(folder.glob(source.pattern))
        if not path.name.startswith(".")
    ]
