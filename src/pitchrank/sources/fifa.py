"""FIFA's releases: an archive of the men's history, and FIFA's own API for the rest."""

import json
import logging
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime
from itertools import pairwise
from typing import Any

import httpx
from pydantic import BaseModel, ConfigDict, HttpUrl

from pitchrank.errors import RefusedError
from pitchrank.resources import PACKAGE
from pitchrank.sources import raw
from pitchrank.sources.download import Downloader, DownloadError, NotFoundError, origin_of
from pitchrank.sources.raw import RawFile

logger = logging.getLogger(__name__)

ARCHIVE = "fifa_archive.csv"
ARCHIVE_ENDS = date(2026, 6, 11)
RELEASE_PREFIX = "fifa_release_"
GENDERS = {"men": 1, "women": 2}
# Below any table that the API should serve. A reply with fewer teams is asked for again.
FEWEST_TEAMS = {"men": 200, "women": 80}
# FIFA publishes the women's ranking about four times a year.
LONGEST_GAP_DAYS = 200


class FifaAddresses(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    fifa_archive_url: HttpUrl = HttpUrl(
        "https://raw.githubusercontent.com/GlobalMe2017/fifa-ranking/"
        "dfacd730ea0cbde9244ac65b5203016c2555a7ff/all_fifa_rankings_20260624_113135.csv"
    )
    fifa_archive_sha256: str = "b80adeec5f84bcc9582acdec10631682aff6bd280310695b029f8cc13defba93"
    fifa_api_url: HttpUrl = HttpUrl("https://api.fifa.com/api/v3/fifarankings/")
    fifa_overview_url: HttpUrl = HttpUrl("https://inside.fifa.com/api/ranking-overview")


@dataclass(frozen=True)
class ListedTeam:
    """One team in a reply of the API, as text. `raw_text` is the JSON that it came from."""

    code: str
    rank: str
    points: str
    raw_text: str


@dataclass(frozen=True)
class FifaFeed:
    downloader: Downloader
    addresses: FifaAddresses
    dataset: str

    async def fetch(self) -> tuple[list[RawFile], str | None]:
        """Every release that can be had, and what went wrong with the others."""
        files, problems = [], []
        if self.dataset == "men":
            try:
                files.append(await self._archive())
            except RefusedError as error:
                problems.append(str(error))
        schedule = _unlisted(self.dataset)
        try:
            schedule = await self._schedule() | schedule
        except RefusedError as error:
            problems.append(str(error))
        # Newest first. An address that fails is left alone until the next run.
        failed = set()
        for day, schedule_id in sorted(schedule.items(), reverse=True):
            name, url = f"{RELEASE_PREFIX}{day}.json", self._release_url(schedule_id)
            try:
                if file := self._kept_release(name, url):
                    files.append(file)
                elif origin_of(url) not in failed:
                    logger.info("Downloading FIFA's release of %s", day)
                    files.append(self._whole(await self.downloader.file(name, url)))
            except RefusedError as error:
                problems.append(str(error))
                if isinstance(error, DownloadError) and not isinstance(error, NotFoundError):
                    failed.add(origin_of(url))
        if self.dataset == "women":
            problems = _shortfall(sorted(schedule), len(files)) + problems
        return files, summarise(problems)

    async def _archive(self) -> RawFile:
        url = httpx.URL(str(self.addresses.fifa_archive_url))
        pinned = self.addresses.fifa_archive_sha256
        file = raw.find(self.downloader.raw_dir, ARCHIVE, origin_of(url), pinned)
        file = file or await self.downloader.file(ARCHIVE, url)
        if file.sha256 != pinned:
            raise RefusedError(f"FIFA's archive at {file.origin} does not have the pinned hash.")
        return file

    async def _schedule(self) -> dict[date, str]:
        """The id of each approved release that the archive lacks."""
        gender = GENDERS[self.dataset]
        url = self._api("rankingschedules/all", type=0, gender=gender, sportType=0, language="en")
        file = await self.downloader.file("fifa_schedule.json", url)
        with _reply(file) as reply:
            schedule = {
                datetime.fromisoformat(published).date(): str(row["IdRankingSchedule"])
                for row in reply["Results"]
                if row.get("RankingApproved") and (published := row.get("PublicationDateUTC"))
            }
        if not schedule:
            raise RefusedError(f"{file.origin} lists no release.")
        known = ARCHIVE_ENDS if self.dataset == "men" else date.min
        return {day: schedule_id for day, schedule_id in schedule.items() if day > known}

    def _release_url(self, schedule_id: str) -> httpx.URL:
        if not schedule_id.startswith("FRS_"):
            date_id = f"id{schedule_id}" if schedule_id.isdecimal() else schedule_id
            query = {"locale": "en", "dateId": date_id}
            return httpx.URL(str(self.addresses.fifa_overview_url), params=query)
        return self._api(
            "rankings/rankingsbyschedule", rankingScheduleId=schedule_id, count=300, language="en"
        )

    def _api(self, path: str, **query: str | int) -> httpx.URL:
        return httpx.URL(f"{str(self.addresses.fifa_api_url).rstrip('/')}/{path}", params=query)

    def _kept_release(self, name: str, url: httpx.URL) -> RawFile | None:
        file = self.downloader.kept(name, url)
        try:
            return file and self._whole(file)
        except RefusedError:
            return None

    def _whole(self, file: RawFile) -> RawFile:
        if (count := len(read_entries(file))) < FEWEST_TEAMS[self.dataset]:
            raise RefusedError(f"FIFA's release of {release_day(file)} lists only {count} teams.")
        return file


def _unlisted(dataset: str) -> dict[date, str]:
    """The ids of the older releases, which the API's list does not give."""
    days = tomllib.loads((PACKAGE / "sources" / "fifa.toml").read_text("utf-8")).get(dataset, [])
    return {day: f"ranking_{day:%Y%m%d}" for day in days}


def _shortfall(days: list[date], fetched: int) -> list[str]:
    """How a history with no archive behind it is short: releases not fetched, or never listed."""
    short = [f"FIFA's history is short: {fetched} of its {len(days)} releases could be had."]
    return (short if fetched < len(days) else []) + [
        f"FIFA's history is short: its list has no release between {earlier} and {later}."
        for earlier, later in pairwise(days)
        if (later - earlier).days > LONGEST_GAP_DAYS
    ]


def summarise(problems: list[str], shown: int = 3) -> str | None:
    more = [f"And {len(problems) - shown} more."] if len(problems) > shown else []
    return " ".join(problems[:shown] + more) or None


def release_day(file: RawFile) -> str:
    """A reply has no date in it, so the schedule's date is kept in the file's name."""
    return file.name.removeprefix(RELEASE_PREFIX).removesuffix(".json")


def read_entries(file: RawFile) -> list[ListedTeam]:
    """The teams in a reply from either of FIFA's two addresses."""
    with _reply(file) as reply:
        if "rankings" in reply:
            rows = [row["rankingItem"] for row in reply["rankings"]]
            code, rank, points = "countryCode", "rank", "totalPoints"
        else:
            rows = reply["Results"]
            code, rank, points = "IdCountry", "Rank", "TotalPoints"
        return [
            ListedTeam(
                _text(row[code]), _text(row.get(rank)), _text(row.get(points)), json.dumps(row)
            )
            for row in rows
        ]


def _text(value: object) -> str:
    return "" if value is None else str(value)


@contextmanager
def _reply(file: RawFile) -> Iterator[Any]:
    try:
        yield json.loads(file.path.read_bytes())
    except (ValueError, KeyError, TypeError, AttributeError):
        raise RefusedError(f"The reply from {file.origin} is not in the known form.") from None
