"""The sources of matches beside the feed, and how the files of any one of them are had."""

from pathlib import Path

from anyio.from_thread import start_blocking_portal
from pydantic import BaseModel, ConfigDict

from pitchrank.sources.claims import ClaimSource
from pitchrank.sources.download import Downloader, Limits, open_client
from pitchrank.sources.eloratings import Eloratings
from pitchrank.sources.feeds import keep_file
from pitchrank.sources.fifa_calendar import FifaCalendar
from pitchrank.sources.raw import RawFile
from pitchrank.sources.visits import Visit


class ClaimSources(BaseModel):
    """The settings under `[sources]`. A field here, under the source's name, registers it."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    eloratings: Eloratings = Eloratings()
    fifa: FifaCalendar = FifaCalendar()

    def of(self, dataset: str) -> list[ClaimSource]:
        """Those that cover the dataset, and are not turned off."""
        return [source for _, source in self if source.enabled and dataset in source.datasets]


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
