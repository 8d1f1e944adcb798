"""Ask a source for no more than we need: nothing that is fresh, and only so much in a day."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime

import httpx

from pitchrank import clock
from pitchrank.errors import RefusedError
from pitchrank.files import replacing
from pitchrank.sources.download import Downloader, DownloadError, NotFoundError
from pitchrank.sources.raw import RawFile

WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<")


@dataclass
class RequestCount:
    """A source's requests on one day, in UTC, and why the last one failed, if it did."""

    day: str
    count: int = 0
    failure: str = ""


class Visit:
    """One run's requests to one source. The day's count is kept beside the raw files."""

    def __init__(self, downloader: Downloader, source: str, requests_per_day: int) -> None:
        self.now = clock.now()
        self.downloader = downloader
        self._allowed = requests_per_day
        self._path = downloader.raw_dir / f"{source}.requests"
        self._asked = RequestCount(self.now.date().isoformat())
        with suppress(FileNotFoundError, ValueError, TypeError):
            if (kept := RequestCount(**json.loads(self._path.read_bytes()))).day == self._asked.day:
                self._asked = kept

    def kept(self, name: str, url: httpx.URL, since: datetime | None = None) -> RawFile | None:
        """What the address last served, if it did so since then."""
        return self.downloader.kept(name, url, since)

    async def ask(
        self,
        name: str,
        url: httpx.URL,
        check: Callable[[RawFile], object],
        headers: Mapping[str, str] = {},
    ) -> RawFile | None:
        """The file as it is now, or None if the day's requests are spent.

        A reply at which `check` raises RefusedError does not take the kept one's place.
        """

        def check_reply(file: RawFile) -> None:
            if WEB_PAGE.match(file.path.read_bytes()):
                raise DownloadError(
                    f"Could not download {file.origin}: the server sent a web page in its place, "
                    "which may be a challenge to programs. It is unavailable for now."
                )
            check(file)

        if self._asked.count >= self._allowed:
            if self._asked.failure:
                raise DownloadError(f"{self._asked.failure} It is not asked again today.")
            return None
        self._asked.count += 1
        self._asked.failure = ""
        try:
            return await self.downloader.file(name, url, check_reply, headers)
        except RefusedError as error:
            self._asked.failure = "" if isinstance(error, NotFoundError) else str(error)
            raise
        finally:
            with replacing(self._path) as partial:
                partial.write_text(json.dumps(asdict(self._asked)), "utf-8")
