"""The results that FIFA's points imply.

With a wrong result, both teams' projected points miss FIFA's, by just what the right one changes.
"""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from pitchrank.fifa.points import FORMULAS, FifaStanding, Formula
from pitchrank.fifa.releases import OVERTURNED, CountedMatch, Side, Table, project
from pitchrank.fifa.rules import FifaMatch, Terms, rules_of

ROUNDING = 0.03
KNOCK_ON = 0.04
"""The share of a change in points that each of a team's later matches may undo."""
MOST_LATER = 3
MANY_TEAMS, LEAST_EXACT_SHARE = 10, 0.2
NO_RANK = 1000
SCORES = {(1, 0): 1, (0, 0): 0, (0, 1): -1}


@dataclass(frozen=True)
class Evidence:
    """What a release says of a match. Each pair has the home side's, and then the away side's.

    `misses` are FIFA's points less the projected, and `later` counts the teams' next matches.
    A match `is_one_of_several` if the release counts another between the same teams.
    """

    formula: Formula
    match: FifaMatch
    terms: Terms
    sides: tuple[Side, Side]
    misses: tuple[float, ...]
    later: tuple[int, ...]
    is_one_of_several: bool

    def teams_fitting(self, home_score: int, away_score: int) -> int:
        """For how many of the two teams this score would give FIFA's very points."""
        table = {side.team: FifaStanding(side.points_before, NO_RANK) for side in self.sides}
        other = self.match._replace(home_score=home_score, away_score=away_score)
        return self._fitting(self.formula.exchange(other, self.terms, table))

    def other_result(self) -> tuple[int, int] | None:
        """1-0, 0-0 or 0-1, if that fits both teams and nothing duller does.

        FIFA leaves out some friendlies, and weighs some at half or twice what we do.
        """
        is_blurred = self.is_one_of_several or max(self.later) > MOST_LATER
        if is_blurred or min(map(abs, self.misses)) <= ROUNDING:
            return None
        if any(self._fitting([side.points * by for side in self.sides]) for by in (0, 0.5, 2)):
            return None
        lead = self.match.home_score - self.match.away_score
        others = [score for score, result in SCORES.items() if result != (lead > 0) - (lead < 0)]
        return next((score for score in others if self.teams_fitting(*score) == 2), None)

    def _fitting(self, points: Sequence[float]) -> int:
        changes = (new - side.points for new, side in zip(points, self.sides, strict=True))
        return sum(
            abs(miss - change) <= ROUNDING + KNOCK_ON * later * abs(change)
            for change, miss, later in zip(changes, self.misses, self.later, strict=True)
        )


def exact_since(dataset: str, releases: Mapping[date, Table]) -> date | None:
    """The first release under today's formula with decimals. Whole points prove nothing."""
    days = sorted(day for day in releases if day >= rules_of(dataset).since)
    return next((d for d in days if any(own.points % 1 for own in releases[d].values())), None)


def evidence(
    dataset: str,
    releases: Mapping[date, Table],
    since: date,
    matches: Sequence[FifaMatch],
    disputed: Container[int],
) -> Iterator[tuple[int, Evidence]]:
    """For each counted match that is `disputed`, or whose teams' points both miss FIFA's.

    A match goes by its place among these, which ascend.
    """
    rules, counted = rules_of(dataset), [CountedMatch(match) for match in matches]
    places = {
        (*match[:3], match.home_score, match.away_score): at for at, match in enumerate(matches)
    }
    for projection in project(dataset, releases, counted, since, has_stakes=False):
        official = releases[projection.release_date] if projection.release_date else {}
        table, sides = projection.table, projection.sides
        misses = {
            team: own.points - table[team].points for team, own in official.items() if team in table
        }
        to_come = Counter(side.team for side in sides)
        # In a table from another formula, some result would fit by chance.
        exact = sum(abs(misses.get(team, 1)) <= ROUNDING for team in to_come)
        if len(to_come) >= MANY_TEAMS and exact < LEAST_EXACT_SHARE * len(to_come):
            continue
        meetings = Counter((side.team, side.opponent) for side in sides)
        for home, away in zip(sides[::2], sides[1::2], strict=True):
            to_come[home.team] -= 1
            to_come[away.team] -= 1
            at = places.get(home[:5])
            if (
                at is None
                or home.stage == OVERTURNED
                or not misses.keys() >= {home.team, away.team}
            ):
                continue
            missed = misses[home.team], misses[away.team]
            if at in disputed or min(map(abs, missed)) > ROUNDING:
                terms = Terms(home.stage, home.importance, rules.stages[home.stage].knockout)
                later = to_come[home.team], to_come[away.team]
                facts = terms, (home, away), missed, later, meetings[home.team, away.team] > 1
                yield at, Evidence(FORMULAS[dataset], matches[at], *facts)
