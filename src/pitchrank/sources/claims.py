"""What a source of matches must offer, and the claims that it makes.

A claim is what one source says of one match or fixture.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import date
from typing import ClassVar, NamedTuple, Self

import pandas as pd
from pydantic import BaseModel, ConfigDict, HttpUrl, PositiveInt

from pitchrank.registry import Registry
from pitchrank.sources.raw import RawFile
from pitchrank.sources.visits import Visit


class Claim(NamedTuple):
    """Names are the feed's. None stands for what could not be read, and "" for what is not said.

    A fixture has no scores. If `month_only`, its `match_date` is the first of its month.
    """

    match_date: date | None = None
    home_team: str | None = None
    away_team: str | None = None
    home_score: float | None = None
    away_score: float | None = None
    tournament: str | None = None
    city: str = ""
    country: str | None = ""
    neutral: bool = True
    shootout_winner: str | None = None
    month_only: bool = False

    def swapped(self) -> Self:
        return self._replace(
            home_team=self.away_team,
            away_team=self.home_team,
            home_score=self.away_score,
            away_score=self.home_score,
        )

    def with_host_first(self) -> Self:
        """The side whose country it is plays at home. Any other ground, or none, is neutral."""
        claim = self.swapped() if self.country == self.away_team else self
        return claim._replace(neutral=not claim.country or claim.country != claim.home_team)


class ClaimRow(NamedTuple):
    """A claim with its place in a raw file. `fault` names what is wrong with the row's form."""

    claim: Claim
    is_result: bool
    line: int
    raw_text: str
    fault: str = ""


@dataclass(frozen=True)
class ClaimPeriod:
    """Days, both ends included, for which a file lists all the source's results or fixtures."""

    first: date
    last: date
    results: bool = False
    fixtures: bool = False

    def covers(self, claims: pd.DataFrame) -> pd.Series:
        is_result = claims["home_score"].notna()
        days = claims["match_date"].between(pd.Timestamp(self.first), pd.Timestamp(self.last))
        return days & ((is_result & self.results) | (~is_result & self.fixtures))


@dataclass(frozen=True)
class Reading:
    """One raw file's rows. With no `period`, the file may lack some, and so withdraws nothing."""

    file: RawFile
    rows: list[ClaimRow]
    period: ClaimPeriod | None


class ClaimSource(BaseModel, ABC):
    """A source's fields are its settings."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: ClassVar[str]
    datasets: ClassVar[tuple[str, ...]]
    credit: ClassVar[str]
    pattern: ClassVar[str]
    """Where its files lie in a source folder. A raw file's name is its path there."""
    most_rows: ClassVar[int]
    """In one file."""
    suite: ClassVar[str] = "claims"
    """Its rows must pass the suite of this name in `expectations/`."""

    enabled: bool = True
    url: HttpUrl
    requests_per_day: PositiveInt = 16

    @abstractmethod
    async def fetch(self, visit: Visit, dataset: str) -> list[RawFile]:
        """The files to read, whether new or kept. Raises RefusedError if a request fails."""

    @abstractmethod
    def read(self, files: list[RawFile], registry: Registry) -> list[Reading]:
        """Where periods overlap, the later reading stands. Raises RefusedError at a broken file."""
