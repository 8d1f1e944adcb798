"""The recent results and the fixtures in FIFA's match calendar, asked for a week at a time."""

import json
import math
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, ClassVar

import httpx
from pydantic import HttpUrl, PositiveInt

from pitchrank.registry import Registry
from pitchrank.registry.competitions import feed_name
from pitchrank.resources import PACKAGE
from pitchrank.sources import limits
from pitchrank.sources.claims import Claim, ClaimPeriod, ClaimRow, ClaimSource, Reading
from pitchrank.sources.fifa import GENDERS
from pitchrank.sources.raw import RawFile
from pitchrank.sources.tables import refusal
from pitchrank.sources.visits import Visit

FOLDER = "fifa_matches"
PAGE_NAME = re.compile(rf"{FOLDER}/(\d{{4}}-\d\d-\d\d)_(\d{{4}}-\d\d-\d\d)_(\d+)\.json")
PAGE_ROWS = 500
MOST_PAGES = 8
DAY, WEEK = timedelta(days=1), timedelta(weeks=1)
CATCH_UP_WEEKS = 6
WINDOWS_AHEAD = 2
WEEKS_AHEAD_WITHOUT_WINDOWS = 2
# How long a reply is used before it is asked for again. A past week's is final once it has settled.
CURRENT_REST = timedelta(hours=6)
FIXTURES_REST = timedelta(days=6)
SETTLING = timedelta(days=3)

SENIOR_NATIONAL_SIDE = {"TeamType": 1, "AgeType": 7, "FootballType": 0}
FINISHED = 0
# To come, under way, and with line-ups named. Other matches were called off or broken off.
UNFINISHED = (1, 3, 12)
# What the quarantine shows of a match, with its teams' codes.
SHOWN = ("IdMatch", "LocalDate", "MatchStatus", "HomeTeamScore", "AwayTeamScore")

Days = tuple[date, date]


@dataclass(frozen=True)
class CalendarPage:
    """`continuation` is the hash and the token that lead to the next page, if there is one."""

    matches: list[Any]
    continuation: tuple[str, str] | None


class FifaCalendar(ClaimSource):
    name: ClassVar = "fifa"
    datasets: ClassVar = ("men", "women")
    credit: ClassVar = "FIFA's match calendar (fifa.com)"
    pattern: ClassVar = f"{FOLDER}/*.json"
    most_rows: ClassVar = 5_000

    url: HttpUrl = HttpUrl("https://api.fifa.com/api/v3/calendar/matches")
    requests_per_day: PositiveInt = 12

    async def fetch(self, visit: Visit, dataset: str) -> list[RawFile]:
        files = []
        for days in weeks_wanted(visit.now.date(), dataset):
            kept, is_all = await self._pages(visit, days, _fresh_since(days, visit.now))
            files += kept if is_all else (await self._pages(visit, days, None))[0]
        return files

    async def _pages(
        self, visit: Visit, days: Days, since: datetime | None
    ) -> tuple[list[RawFile], bool]:
        """The pages kept since then, or with None as they are now, and whether to ask no more."""
        # The calendar is searched by UTC, and a match is dated by its local time.
        query = {"from": f"{days[0] - DAY}T00:00:00Z", "to": f"{days[1] + DAY}T23:59:59Z"}
        url = httpx.URL(str(self.url)).copy_merge_params(
            query | {"count": str(PAGE_ROWS), "language": "en"}
        )
        files: list[RawFile] = []
        headers: dict[str, str] = {}
        hashes = set()
        for number in range(1, MOST_PAGES + 1):
            name = f"{FOLDER}/{days[0]}_{days[1]}_{number}.json"
            if since:
                file = visit.kept(name, url, since)
            else:
                file = await visit.ask(name, url, _page, headers)
            if not file:
                return files, False
            files.append(file)
            continuation = _page(file).continuation
            if not continuation or continuation[0] in hashes:
                break
            hashes.add(continuation[0])
            url = url.copy_set_param("continuationhash", continuation[0])
            headers = {"x-mdp-continuation-token": continuation[1]}
        return files, True

    def read(self, files: list[RawFile], registry: Registry) -> list[Reading]:
        """A file that is not named as `fetch` names its pages speaks for no period."""
        readings = []
        requests: dict[Days, dict[int, RawFile]] = defaultdict(dict)
        for file in files:
            if numbered := _numbered(file):
                requests[numbered[0]][numbered[1]] = file
            else:
                readings.append(Reading(file, list(_rows(_page(file), registry)), None))
        for days, named in sorted(requests.items()):
            pages = {number: _page(file) for number, file in sorted(named.items())}
            is_whole = list(pages) == list(range(1, len(pages) + 1))
            is_whole = is_whole and not pages[len(pages)].continuation
            # A calendar with no match of any kind in a week is more likely broken than empty.
            is_whole = is_whole and bool(pages[1].matches)
            period = ClaimPeriod(*days, results=True, fixtures=True) if is_whole else None
            for number, page in pages.items():
                rows = [row for row in _rows(page, registry) if _is_within(row.claim, days)]
                readings.append(Reading(named[number], rows, period if number == 1 else None))
        return readings


def weeks_wanted(today: date, dataset: str) -> list[Days]:
    """The days to ask about, the most needed first, since the day's requests may run out."""
    monday = today - today.weekday() * DAY
    past = [(monday - n * WEEK, monday - (n - 1) * WEEK - DAY) for n in range(CATCH_UP_WEEKS + 1)]
    rules = tomllib.loads((PACKAGE / "fifa" / "rules.toml").read_text("utf-8"))[dataset]
    first = monday + WEEK
    windows = [(max(w["from"], first), w["to"]) for w in rules.get("windows", [])]
    windows = sorted(days for days in windows if days[0] <= days[1])[:WINDOWS_AHEAD]
    windows = windows or [(first, first + WEEKS_AHEAD_WITHOUT_WINDOWS * WEEK - DAY)]
    nearest, *later = ([*_weeks(*days)] for days in windows)
    return [*past[:2], *nearest, *past[2:], *(week for weeks in later for week in weeks)]


def _weeks(first: date, last: date) -> Iterator[Days]:
    for offset in range(0, (last - first).days + 1, WEEK.days):
        start = first + offset * DAY
        yield start, min(start + WEEK - DAY, last)


def _fresh_since(days: Days, now: datetime) -> datetime:
    if days[0] > now.date():
        return now - FIXTURES_REST
    return min(now - CURRENT_REST, datetime.combine(days[1] + DAY, time(), UTC) + SETTLING)


def _numbered(file: RawFile) -> tuple[Days, int] | None:
    """A reply does not say what was asked, so its days and its page are in the file's name."""
    if parts := PAGE_NAME.fullmatch(file.name):
        with suppress(ValueError):
            return (date.fromisoformat(parts[1]), date.fromisoformat(parts[2])), int(parts[3])
    return None


def _is_within(claim: Claim, days: Days) -> bool:
    return not claim.match_date or days[0] <= claim.match_date <= days[1]


def _page(file: RawFile) -> CalendarPage:
    try:
        reply = json.loads(file.path.read_bytes())
        matches, keys = reply["Results"], ("ContinuationHash", "ContinuationToken")
        for match in matches:
            _read_form(match)
    except (ValueError, RecursionError):
        raise refusal(file, "it is cut off, or is not JSON", "Fetch it again") from None
    except (KeyError, TypeError):
        remedy = "If the form has changed, look for a newer pitchrank"
        raise refusal(file, "it is not in the known form of FIFA's calendar", remedy) from None
    if len(matches) > FifaCalendar.most_rows:
        cause = f"it has {len(matches):,} matches (limit {FifaCalendar.most_rows:,})"
        raise refusal(file, cause, limits.REMEDY)
    digest, token = (str(reply.get(key) or "") for key in keys)
    if not (token.isascii() and token.isprintable()):
        raise refusal(file, "its continuation token is garbled", "Fetch it again")
    return CalendarPage(matches, (digest, token) if digest and token and matches else None)


def _read_form(match: Any) -> None:
    """Raise KeyError or TypeError where a changed form would make all matches seem another's."""
    _ = match["MatchStatus"], match["LocalDate"], match["HomeTeamScore"], match["AwayTeamScore"]
    for side in filter(None, (match["Home"], match["Away"])):
        _ = [side[key] for key in (*SENIOR_NATIONAL_SIDE, "Gender")]


def _rows(page: CalendarPage, registry: Registry) -> Iterator[ClaimRow]:
    """A match's place in the reply stands for its line. An undecided side is null."""
    ours = SENIOR_NATIONAL_SIDE | {"Gender": GENDERS[registry.dataset]}
    for place, match in enumerate(page.matches, 1):
        sides = match["Home"], match["Away"]
        is_ours = all(side and side[key] == ours[key] for side in sides for key in ours)
        if is_ours and match["MatchStatus"] in (FINISHED, *UNFINISHED):
            claim = _claim(match, registry)
            shown = {key: match.get(key) for key in SHOWN} | {
                side: match[side].get("IdCountry") for side in ("Home", "Away")
            }
            yield ClaimRow(claim, claim.home_score is not None, place, json.dumps(shown))


def _claim(match: Any, registry: Registry) -> Claim:
    home, away = (registry.team_of(str(match[side].get("IdCountry"))) for side in ("Home", "Away"))
    stadium = match["Stadium"] if isinstance(match.get("Stadium"), dict) else {}
    competition = _description(match.get("CompetitionName"))
    claim = Claim(
        _local_date(match["LocalDate"]),
        home,
        away,
        tournament=feed_name(competition, registry) if competition else None,
        city=_description(stadium.get("CityName")),
        country=registry.team_of(str(stadium.get("IdCountry"))) or "",
    )
    scores = match["HomeTeamScore"], match["AwayTeamScore"]
    # A match has a score from its line-ups on, and has been seen finished without one.
    if match["MatchStatus"] == FINISHED and None not in scores:
        lead = _number(match.get("HomeTeamPenaltyScore")) - _number(
            match.get("AwayTeamPenaltyScore")
        )
        claim = claim._replace(
            home_score=_number(scores[0]),
            away_score=_number(scores[1]),
            shootout_winner=home if lead > 0 else away if lead < 0 else None,
        )
    return claim.with_host_first()


def _local_date(stamp: object) -> date | None:
    """It is the local time, though it ends in Z."""
    with suppress(ValueError):
        return date.fromisoformat(str(stamp)[:10])
    return None


def _number(value: object) -> float:
    return float(value) if isinstance(value, int | float) and abs(value) < 1e6 else math.nan


def _description(translations: Any) -> str:
    with suppress(TypeError, LookupError):
        return " ".join(str(translations[0]["Description"] or "").split())
    return ""
