"""The past up to a day, month by month: what every system's tables are made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import pandas as pd

from pitchrank.months import month_end, months_between, shifted
from pitchrank.rankings.standings import Standing, Standings
from pitchrank.ratings.history import PLAYED_SCORES, SCORES, History
from pitchrank.ratings.sequential import Schedule
from pitchrank.ratings.system import RatingSystem

HINDSIGHT = [
    *SCORES,
    *PLAYED_SCORES,
    "shootout_winner",
    "match_id",
    "awarded",
    "source",
    "confirmed",
]


@dataclass(frozen=True, eq=False)
class Past:
    """`history` has some matches, and is cut at the end of `until`. `spells` are the registry's."""

    history: History
    until: date
    spells: pd.DataFrame

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule.of(self.history.matches)

    @cached_property
    def fixtures(self) -> pd.DataFrame:
        """The matches as they could be known before they were played."""
        return self.history.matches.drop(columns=HINDSIGHT, errors="ignore")

    @cached_property
    def standings(self) -> Standings:
        return Standings(self.history.matches, self.schedule, self.spells)

    @cached_property
    def months(self) -> list[date]:
        """Every month since the first match, with a match or not. The last may be unfinished."""
        return months_between(min(self.schedule.months), self.until)

    @cached_property
    def standing(self) -> Standing:
        """On the last day."""
        return self.standings.on([self.until])[0]

    @cached_property
    def month_standings(self) -> dict[date, Standing]:
        days = [min(month_end(month), self.until) for month in self.months]
        return dict(zip(self.months, self.standings.on(days), strict=True))

    @cached_property
    def last_match_dates(self) -> dict[date, date]:
        counts = self.history.counts("matches", [shifted(month, 1) for month in self.months])
        days = self.history.matches["match_date"].to_numpy("M8[D]")
        return {m: days[count - 1].item() for m, count in zip(self.months, counts, strict=True)}

    def ranked_teams(self, month: date) -> list[str]:
        return list(self.schedule.teams[self.month_standings[month].is_ranked.nonzero()[0]])

    def through(self, month: date) -> History:
        """What was known when a month ended."""
        return self.history.before(shifted(month, 1))

    def keys(self, system: RatingSystem, months: Sequence[date]) -> dict[date, str]:
        """For each of the ascending months, a hash of all that the estimate at its end rests on."""
        keys = system.estimate_keys(self.history, [shifted(month, 1) for month in months])
        return dict(zip(months, keys, strict=True))
