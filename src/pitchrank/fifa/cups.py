"""The tournaments with knock-out rounds that a home follows, as matches for FIFA's formula.

Who plays in a round depends on the run, so such a tournament plays all of its own matches.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pitchrank import clock
from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.fifa.coming import Coming, Start
from pitchrank.fifa.points import FORMULAS
from pitchrank.fifa.rules import FifaMatch, Terms, rules_of
from pitchrank.fifa.sampling import Earnings, Results
from pitchrank.forecasts.directory import Directory
from pitchrank.home import Home
from pitchrank.ratings.chances.occasions import Floats
from pitchrank.tournaments import files
from pitchrank.tournaments.campaigns import Campaign, campaign
from pitchrank.tournaments.plan import Marks
from pitchrank.tournaments.played import Meeting, Played
from pitchrank.tournaments.simulated_matches import MatchSimulator, SimulatedMatch
from pitchrank.tournaments.strengths import Strengths


@dataclass(frozen=True)
class Cup:
    """`kinds` has the class of each of the feed's tournaments that its matches belong to."""

    state: Campaign
    kinds: Mapping[str, str]

    def is_same(self, other: "Cup") -> bool:
        """Whether two files are of one tournament, as when a user has copied one that ships."""
        own, its = self.state.plan, other.state.plan
        at_once = own.rules.starts <= its.rules.ends and its.rules.starts <= own.rules.ends
        return own.tournament == its.tournament and at_once and bool({*own.teams} & {*its.teams})


def followed(
    db: Database, home: Home, day: date, days: tuple[date, date], listed: Sequence[Coming]
) -> tuple[list[Cup], list[str]]:
    """Those that are drawn by the `day` and play on the `days`, and the faults of a user's files.

    Each takes its fixtures, and any scores that a user has given them, from the `listed` ones.
    """
    directory, cups = Directory(db), list[Cup]()
    confederations = db.mapping("forecasting/confederations.sql")
    drawn, faults = files.drawn_by(home, day)
    for path, rules in reversed(drawn.items()):  # a user's own come first
        if not (rules.rounds and rules.ends >= max(day, days[0]) and rules.starts <= days[1]):
            continue
        try:
            state = campaign(db, path, rules, day, day >= clock.today(), directory)
        except PitchrankError as error:
            if path.parent != files.SHIPPED:  # its teams need not be in the user's feed
                faults.append(str(error))
            continue
        names = {state.plan.tournament, *(each.tournament for each in state.plan.rounds)}
        meetings = [each for each in state.meetings if each.home_score is not None]
        meetings += [
            _meeting(each, match)
            for each in listed
            if rules.starts <= each.day <= rules.ends
            and (match := each.for_fifa(confederations)).tournament in names
        ]
        state = replace(state, meetings=meetings, played=Played(state.plan, meetings))
        cup = Cup(state, {name: directory.tournament(name)[1] for name in sorted(names)})
        if not any(map(cup.is_same, cups)):
            cups.append(cup)
    return cups[::-1], faults


def _meeting(coming: Coming, match: FifaMatch) -> Meeting:
    result = (match.home_score, match.away_score, match.shootout_winner) if coming.score else ()
    return Meeting(*match[:3], *result)._replace(neutral=match.neutral)


class CupMatch(NamedTuple):
    """The last axis of each array is the run. `sides` are places in FIFA's table, any host first.

    Where the match does not count, its `importance` is 0. It may be an announced `fixture`.
    """

    day: date
    terms: Terms
    importance: Floats
    sides: NDArray[np.intp]
    neutral: Marks
    results: Results
    fixture: tuple[date, frozenset[str]] | None


class CupSampler:
    """Make one for a tournament, and call it for each batch. `rated` is of the plan's teams."""

    def __init__(
        self, cup: Cup, dataset: str, start: Start, rated: Strengths, rng: np.random.Generator
    ) -> None:
        self.cup, self.plan, self.start, self.dataset = cup, cup.state.plan, start, dataset
        self._play = MatchSimulator(cup.state, rated, rng)
        self._earnings, self._confederations = (
            Earnings.of(FORMULAS[dataset]),
            rated.predictor.confederations,
        )
        numbers = {team: at for at, team in enumerate(start.table)}
        self._numbers = np.array([numbers.get(team, 0) for team in self.plan.teams])
        self._is_host = np.isin(self.plan.teams, list(self.plan.hosts))
        self._meetings = {
            (each.match_date, frozenset(each.teams)): each for each in cup.state.meetings
        }
        self._importances = cache(self._importance_by_pair)

    def __call__(self, draws: NDArray[np.intp], first: date, last: date) -> Iterator[CupMatch]:
        """The matches from one day to another, in runs that have these joint draws."""
        for match in self._play(draws):
            if not first <= match.match_date <= last:
                continue
            home, away = (self.plan.teams[side] for side in match.sides[:, 0])
            meeting = match.match_date, frozenset((home, away))
            # A fixture that is this match in only some runs is played on its own in all of them.
            is_fixture = match.is_announced.all() and (match.sides == match.sides[:, :1]).all()
            counts = match.happens & (is_fixture | ~match.is_announced)
            at_home = self._at_home(match, self._meetings.get(meeting) if is_fixture else None)
            is_turned = at_home[1] & ~at_home[0]
            sides, goals = (
                np.where(is_turned, each[::-1], each) for each in (match.sides, match.goals)
            )
            won, lost = match.shootout_winner == sides
            terms = self._terms(match, home, away)
            yield CupMatch(
                match.match_date,
                terms,
                self._importances(terms)[sides[0], sides[1]] * counts,
                self._numbers[sides],
                at_home[0] == at_home[1],
                self._earnings.of_scores(goals, won.astype(np.int8) - lost),
                meeting if is_fixture else None,
            )

    def _at_home(self, match: SimulatedMatch, fixture: Meeting | None) -> Marks:
        """For each side. Only the women's formula asks."""
        if fixture:
            host = -1 if fixture.neutral else self.plan.numbers[fixture.home_team]
            return np.asarray(match.sides == host)
        if (match.legs if match.round else self.plan.rules.group_stage.legs) == 2:
            return np.asarray(match.sides == match.sides[0])
        return self._is_host[match.sides]

    def _terms(self, match: SimulatedMatch, home: str, away: str) -> Terms:
        rules, kind = rules_of(self.dataset), self.cup.kinds[match.tournament]
        setting = match.tournament, kind, True, self._confederations.get(home)
        example = FifaMatch(match.match_date, home, away, *setting)
        if match.round is None:
            return rules.group_terms(example)
        ties = next(each.ties for each in self.plan.rounds if each.rules.name == match.round)
        later = (side for each in self.plan.rounds for tie in each.ties for side in tie.sides)
        leads_on = any(side.kind == "winner" and side.name == ties[0].id for side in later)
        return rules.round_terms(example, len(ties), match.legs, leads_on)

    def _importance_by_pair(self, terms: Terms) -> Floats:
        """It is 0 where a team has no FIFA points."""
        formula, table, teams = FORMULAS[self.dataset], self.start.table, self.plan.teams

        def importance(home: str, away: str) -> float:
            match = FifaMatch(date.min, home, away, "", "", True)
            return formula.importance(match, terms, table) if {home, away} <= table.keys() else 0

        return np.array([[importance(home, away) for away in teams] for home in teams], np.float32)
