"""The men's results and fixtures that eloratings.net lists. Its ratings are not read."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import PurePosixPath
from typing import ClassVar

import httpx
from pydantic import HttpUrl

from pitchrank.names import name_key
from pitchrank.registry import Registry
from pitchrank.registry.competitions import feed_name
from pitchrank.sources import limits
from pitchrank.sources.claims import Claim, ClaimPeriod, ClaimRow, ClaimSource, Reading
from pitchrank.sources.download import NotFoundError, address_beneath
from pitchrank.sources.raw import RawFile
from pitchrank.sources.tables import read_lines, refusal
from pitchrank.sources.visits import Visit

FOLDER = "eloratings"
TEAMS, TOURNAMENTS = "en.teams.tsv", "en.tournaments.tsv"
LATEST, FIXTURES = "latest.tsv", "fixtures.tsv"
YEAR_FILE = re.compile(r"([12]\d{3})_results\.tsv")
FIRST_YEAR = 2018
RESULT_FIELDS, FIXTURE_FIELDS = 16, 23
LATEST_REACH = timedelta(weeks=13)
# How long a file is used before it is asked for again.
CURRENT_REST = timedelta(hours=6)
PAST_YEAR_REST = timedelta(days=30)

Record = tuple[int, list[str]]


class Eloratings(ClaimSource):
    name: ClassVar = "eloratings"
    datasets: ClassVar = ("men",)
    credit: ClassVar = "World Football Elo Ratings (eloratings.net)"
    pattern: ClassVar = f"{FOLDER}/*.tsv"
    most_rows: ClassVar = 5_000
    suite: ClassVar = "eloratings_claims"

    url: HttpUrl = HttpUrl("https://www.eloratings.net/")

    async def fetch(self, visit: Visit, dataset: str) -> list[RawFile]:
        this_year = visit.now.year
        rests = dict.fromkeys((TEAMS, TOURNAMENTS, LATEST, FIXTURES), CURRENT_REST) | {
            f"{year}_results.tsv": CURRENT_REST if year == this_year else PAST_YEAR_REST
            for year in range(this_year, FIRST_YEAR - 1, -1)
        }
        files = []
        for leaf, rest in rests.items():
            name, url = f"{FOLDER}/{leaf}", address_beneath(httpx.URL(str(self.url)), leaf)
            try:
                file = visit.kept(name, url, visit.now - rest)
                file = file or await visit.ask(name, url, _records) or visit.kept(name, url)
            except NotFoundError:
                # A year has no file until it has a match.
                if leaf != f"{this_year}_results.tsv":
                    raise
            else:
                files += [file] if file else []
        return files

    def read(self, files: list[RawFile], registry: Registry) -> list[Reading]:
        named = {_leaf(file): file for file in files}
        leaves = [*sorted(filter(YEAR_FILE.fullmatch, named)), LATEST, FIXTURES]
        if not (listings := [named[leaf] for leaf in leaves if leaf in named]):
            return []
        if lacking := [leaf for leaf in (TEAMS, TOURNAMENTS) if leaf not in named]:
            cause = f"its codes cannot be read without {' and '.join(lacking)}"
            raise refusal(listings[0], cause, f"Put the site's own in {FOLDER}/")
        codes = SiteCodes.read(named[TEAMS], named[TOURNAMENTS], registry)
        readings = []
        for file in listings:
            rows = list(codes.rows(_records(file), is_result=_leaf(file) != FIXTURES))
            readings.append(Reading(file, rows, _period(_leaf(file), rows)))
        return readings


@dataclass(frozen=True)
class SiteCodes:
    """The feed's name for each of the site's codes. A team is None if the registry lacks it."""

    teams: dict[str, str | None]
    countries: dict[str, str]
    tournaments: dict[str, str]

    @classmethod
    def read(cls, teams: RawFile, tournaments: RawFile, registry: Registry) -> "SiteCodes":
        # A code is followed by its name, and then by shorter ones.
        places, cups = (
            {fields[0]: fields[1] for _, fields in _records(file) if len(fields) > 1}
            for file in (teams, tournaments)
        )
        known = {code: registry.spellings.get(name_key(name)) for code, name in places.items()}
        return cls(
            known,
            {code: known[code] or name for code, name in places.items()},
            {code: feed_name(name, registry) for code, name in cups.items()},
        )

    def rows(self, records: list[Record], is_result: bool) -> Iterator[ClaimRow]:
        for line, fields in records:
            claim, fault = Claim(), "wrong field count"
            if len(fields) == (RESULT_FIELDS if is_result else FIXTURE_FIELDS):
                claim = self._claim(fields, is_result)
                fault = "" if fields[3] in self.teams and fields[4] in self.teams else "team code"
            yield ClaimRow(claim, is_result, line, "\t".join(fields), fault)

    def _claim(self, fields: list[str], is_result: bool) -> Claim:
        year, month, day, first, second, *rest = fields
        if is_result:
            scored, conceded, cup, venue = (
                _goals(rest[0]),
                _goals(rest[1]),
                rest[2],
                rest[3] or first,
            )
        else:
            scored, conceded, cup, venue = None, None, rest[0], rest[1]
        month_only = not is_result and day == "00"
        claim = Claim(
            _date(year, month, "1" if month_only else day),
            self.teams.get(first),
            self.teams.get(second),
            scored,
            conceded,
            self.tournaments.get(cup),
            country=venue and self.countries.get(venue),
            month_only=month_only,
        ).with_host_first()
        # On neutral ground the site names the winner first, which no model may learn from.
        is_reversed = claim.neutral and (claim.home_team or "") > (claim.away_team or "")
        return claim.swapped() if is_reversed else claim


def _leaf(file: RawFile) -> str:
    return PurePosixPath(file.name).name


def _records(file: RawFile) -> list[Record]:
    """Each line's number and fields. Raises RefusedError if the file is cut, or of another form."""
    lines = read_lines(file) if file.path.read_bytes().strip() else []
    if len(lines) > Eloratings.most_rows:
        cause = f"it has {len(lines):,} lines (limit {Eloratings.most_rows:,})"
        raise refusal(file, cause, limits.REMEDY)
    records = [
        (n, line.rstrip("\n").split("\t")) for n, line in enumerate(lines, 1) if line.strip()
    ]
    if records and _leaf(file) not in (TEAMS, TOURNAMENTS):
        _check_form(file, records)
    return records


def _check_form(file: RawFile, records: list[Record]) -> None:
    usual = FIXTURE_FIELDS if _leaf(file) == FIXTURES else RESULT_FIELDS
    odd = [len(fields) for _, fields in records if len(fields) != usual]
    if len(odd) > max(len(records) / 2, 1):
        cause = f"its lines have {odd[0]} fields, where the site gave {usual}"
        raise refusal(file, cause, "Its form has changed, so look for a newer pitchrank")
    last_line, last = records[-1]
    if len(last) < usual:
        raise refusal(file, f"it is cut off in line {last_line}", "Fetch it again")
    year = YEAR_FILE.fullmatch(_leaf(file))
    if year and sum(fields[0] == year[1] for _, fields in records) < len(records) / 2:
        raise refusal(file, f"its matches are not those of {year[1]}", "Fetch it again")


def _period(leaf: str, rows: list[ClaimRow]) -> ClaimPeriod | None:
    days = [row.claim.match_date for row in rows if row.claim.match_date]
    if not days:
        return None
    if leaf == FIXTURES:
        return ClaimPeriod(date.min, date.max, fixtures=True)
    if year := YEAR_FILE.fullmatch(leaf):
        return ClaimPeriod(date(int(year[1]), 1, 1), date(int(year[1]), 12, 31), results=True)
    # The list may stop within its oldest day, and one mistyped date must not stretch it.
    middle = sorted(days)[len(days) // 2]
    days = [day for day in days if abs(day - middle) <= LATEST_REACH]
    return ClaimPeriod(min(days) + timedelta(days=1), max(days), results=True)


def _date(*parts: str) -> date | None:
    with suppress(ValueError, OverflowError):
        return date(*map(int, parts))
    return None


def _goals(text: str) -> float:
    return float(text) if text.isdecimal() else math.nan
