"""What is already known of a tournament: its results, and the matches that have been announced."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

import numpy as np

from pitchrank.tournaments.plan import Ground, Group, Plan

TIE_WEIGHT = 10**6


class Meeting(NamedTuple):
    """A match of the tournament, or a fixture, which has no scores."""

    match_date: date
    home_team: str
    away_team: str
    home_score: int | None = None
    away_score: int | None = None
    shootout_winner: str | None = None
    neutral: bool | None = None

    @property
    def teams(self) -> tuple[str, str]:
        return self.home_team, self.away_team

    def ground(self, planned: Ground) -> Ground:
        """The file's venue stands. Without one, the sources say whether there is a host."""
        if planned.place or self.neutral is None:
            return planned
        return Ground(home_leg=not self.neutral, neutral=self.neutral)


class GroupMatch(NamedTuple):
    """A match between two of a group's seats, with its day and score if they are known."""

    home: int
    away: int
    ground: Ground
    day: date | None = None
    score: tuple[int, int] | None = None


class Played:
    """Two teams' first meetings are those of their group, if they share one. The rest are a tie.

    `group_matches` has each group's matches, played or not. Once the tournament `is_closed`, those
    that a started group never played or announced are `void` instead.

    The arrays are about ties, by the numbers of one team and its opponent: whether the first is
    known to be the host that `opens` it, its `goals` in each leg or -1, and whether it is known to
    have `won_shootout`. A real tie has a `weight`, which is slightly greater for an earlier one.
    """

    def __init__(self, plan: Plan, meetings: Iterable[Meeting], is_closed: bool = False) -> None:
        count, numbers = len(plan.teams), plan.numbers
        self.ties: dict[tuple[int, int], list[Meeting]] = defaultdict(list)
        self.opens, self.won_shootout = np.zeros((2, count, count), bool)
        self.weight = np.zeros((count, count), np.int64)
        self.goals = np.full((2, count, count), -1, np.int16)
        self.count = 0
        waiting = {
            (group.teams[home], group.teams[away])
            for group in plan.groups
            for home, away in group.matches
        }
        annulled = {team for team in plan.group_names if plan.facts(team).withdrawn}
        in_groups: dict[tuple[int | None, int | None], Meeting] = {}
        others = []
        for meeting in sorted(meetings, key=lambda each: each.match_date):
            if any(team not in numbers or team in annulled for team in meeting.teams):
                continue
            home, away = numbers[meeting.home_team], numbers[meeting.away_team]
            self.count += meeting.home_score is not None
            if pair := next((p for p in ((home, away), (away, home)) if p in waiting), None):
                waiting.remove(pair)
                in_groups[pair] = meeting
            else:
                others.append(meeting)
        self.group_matches: dict[str, list[GroupMatch]] = {}
        self.void: dict[str, list[GroupMatch]] = {}
        for group in plan.groups:
            matches = [
                _match(plan, group, (i, j), in_groups.get((group.teams[i], group.teams[j])))
                for i, j in group.matches
            ]
            is_over = is_closed and any(match.score for match in matches)
            self.group_matches[group.name] = [m for m in matches if m.day or not is_over]
            self.void[group.name] = [m for m in matches if is_over and not m.day]
            if self.void[group.name] and len(plan.rounds) == plan.preliminaries:
                others = [each for each in others if not self._add_repeat(plan, group, each)]
        for meeting in others:
            self._add_leg(meeting, numbers[meeting.home_team], numbers[meeting.away_team])
        for legs in self.ties.values():
            if sides := _first_leg(plan, legs):
                self.opens[numbers[sides[0]], numbers[sides[1]]] = True

    def to_play(self, group: Group) -> list[GroupMatch]:
        return [match for match in self.group_matches[group.name] if not match.score]

    def _add_repeat(self, plan: Plan, group: Group, meeting: Meeting) -> bool:
        """In a group that was no round robin and led to no tie, two teams may have met again."""
        home, away = (plan.numbers[team] for team in meeting.teams)
        if home not in group.teams or away not in group.teams:
            return False
        seats = group.teams.index(home), group.teams.index(away)
        self.group_matches[group.name].append(_match(plan, group, seats, meeting))
        return True

    def _add_leg(self, meeting: Meeting, home: int, away: int) -> None:
        legs = self.ties[min(home, away), max(home, away)]
        if not legs:
            self.weight[home, away] = self.weight[away, home] = TIE_WEIGHT - len(self.ties)
        if meeting.home_score is not None and meeting.away_score is not None and len(legs) < 2:
            self.goals[len(legs), home, away] = meeting.home_score
            self.goals[len(legs), away, home] = meeting.away_score
            self.won_shootout[home, away] = meeting.shootout_winner == meeting.home_team
            self.won_shootout[away, home] = meeting.shootout_winner == meeting.away_team
        legs.append(meeting)


def _first_leg(plan: Plan, legs: list[Meeting]) -> tuple[str, str] | None:
    """Its host and its guest, if the sources show them.

    They do not by listing a side first on neutral ground, or if they give both legs only a month.
    """
    if legs[1:] and legs[0].match_date == legs[1].match_date:
        return None
    for is_second, leg in enumerate(legs[:2]):
        for host, guest in (leg.teams, leg.teams[::-1]):
            if not leg.neutral or plan.facts(host).neutral_ground:
                return (guest, host) if is_second else (host, guest)
    return None


def _match(plan: Plan, group: Group, seats: tuple[int, int], real: Meeting | None) -> GroupMatch:
    (home, away), ground = seats, group.matches.get(seats, Ground())
    if real is None:
        return GroupMatch(home, away, ground)
    is_turned = group.teams[home] != plan.numbers[real.home_team]
    if real.home_score is None or real.away_score is None:
        home, away = (away, home) if is_turned else (home, away)
        return GroupMatch(home, away, real.ground(ground), real.match_date)
    score = real.home_score, real.away_score
    return GroupMatch(home, away, ground, real.match_date, score[::-1] if is_turned else score)
