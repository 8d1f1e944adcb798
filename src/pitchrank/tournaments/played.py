"""What is already known of a tournament: its results, and the ties that have been announced."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

import numpy as np

from pitchrank.tournaments.plan import Plan

TIE_WEIGHT = 10**6


class Meeting(NamedTuple):
    """A match of the tournament, or a fixture, which has no scores."""

    match_date: date
    home_team: str
    away_team: str
    home_score: int | None = None
    away_score: int | None = None
    shootout_winner: str | None = None


class Played:
    """Two teams' first meetings are those of their group, if they share one. The rest are a tie.

    `group_goals` has the score of each pair in `Group.matches` that has played. The arrays are
    about ties, by the numbers of one team and its opponent: whether the first `opens` at home, its
    `goals` in each leg or -1, and whether it is known to have `won_shootout`. A real tie has a
    `weight`, which is slightly greater for an earlier one.
    """

    def __init__(self, plan: Plan, meetings: Iterable[Meeting]) -> None:
        count, numbers = len(plan.teams), {team: at for at, team in enumerate(plan.teams)}
        self.group_goals: dict[tuple[int, int], tuple[int, int]] = {}
        self.ties: dict[tuple[int, int], list[Meeting]] = defaultdict(list)
        self.opens, self.won_shootout = np.zeros((2, count, count), bool)
        self.weight = np.zeros((count, count), np.int64)
        self.goals = np.full((2, count, count), -1, np.int16)
        self.count = 0
        waiting = {pair for group in plan.groups for pair in group.matches}
        for meeting in sorted(meetings, key=lambda each: each.match_date):
            if meeting.home_team not in numbers or meeting.away_team not in numbers:
                continue
            home, away = numbers[meeting.home_team], numbers[meeting.away_team]
            self.count += meeting.home_score is not None
            pair = next((p for p in ((home, away), (away, home)) if p in waiting), None)
            if pair is None:
                self._add_leg(meeting, home, away)
                continue
            waiting.remove(pair)
            if meeting.home_score is not None and meeting.away_score is not None:
                goals = {home: meeting.home_score, away: meeting.away_score}
                self.group_goals[pair] = goals[pair[0]], goals[pair[1]]

    def _add_leg(self, meeting: Meeting, home: int, away: int) -> None:
        legs = self.ties[min(home, away), max(home, away)]
        if not legs:
            self.opens[home, away] = True
            self.weight[home, away] = self.weight[away, home] = TIE_WEIGHT - len(self.ties)
        if meeting.home_score is not None and meeting.away_score is not None and len(legs) < 2:
            self.goals[len(legs), home, away] = meeting.home_score
            self.goals[len(legs), away, home] = meeting.away_score
            self.won_shootout[home, away] = meeting.shootout_winner == meeting.home_team
            self.won_shootout[away, home] = meeting.shootout_winner == meeting.away_team
        legs.append(meeting)
