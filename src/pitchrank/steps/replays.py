"""Playing a sequential system through the matches, from a checkpoint, once in a run."""

from bisect import bisect_left
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from datetime import date, timedelta

import pandas as pd

from pitchrank.months import month_of, shifted
from pitchrank.rankings.past import Past
from pitchrank.ratings.sequential import Checkpoint, PlayedMonth, SequentialSystem
from pitchrank.ratings.system import Estimate
from pitchrank.steps.run import Run
from pitchrank.warehouse import estimates
from pitchrank.warehouse.checkpoints import Checkpoints

Played = Iterator[tuple[PlayedMonth, Sequence[date]]]
"""Each month with a match, and the months asked for that end with its ratings.

Those are itself, and any months with no match that follow it.
"""


class Replays:
    """A run's one replay of each sequential system, and what the later steps need from it.

    Restating plays a system that has months to redo. Any other is played when first needed.
    """

    def __init__(self, run: Run) -> None:
        self._run, self._systems = run, run.systems_of(SequentialSystem)
        self._published = estimates.provenance(run.db, self._systems)
        self._ends: dict[tuple[str, date], PlayedMonth] = {}
        self._revised: dict[str, pd.Series] = {}

    def play(self, name: str, months: Collection[date]) -> Played:
        """Play these months, and on to the last match."""
        past, published = self._run.past(self._run.horizon), self._published.get(name)
        seen_to = min(published.last_match_date, past.until) if published else past.until
        seen_month = max(month_of(seen_to), past.months[0])
        wanted = sorted({*months, seen_month, past.months[-1]})
        for played, ends in replay(self._run, name, self._systems[name], past, wanted):
            if seen_month in ends:
                [count] = past.history.counts("matches", [seen_to + timedelta(days=1)])
                ratings = played.account().before(
                    past.schedule.sides[played.rows], count - played.rows.start
                )
                self._revised[name] = pd.Series(ratings, past.schedule.teams[: len(ratings)])
            yield played, ends
        self._ends[name, past.until] = played

    def revised_ratings(self, name: str) -> pd.Series:
        """The ratings that today's data gives at the last match which the published ranking saw."""
        if name not in self._revised:
            deque(self.play(name, []), maxlen=0)
        return self._revised[name]

    def estimate(self, name: str) -> Estimate:
        """The system's estimate on the run's date."""
        return self._end(name).estimate()

    def checkpoint(self, name: str) -> Checkpoint:
        """The state on the run's date, after which there is nothing left to play."""
        end = self._end(name)
        return Checkpoint(shifted(end.month, 1), end.state())

    def _end(self, name: str) -> PlayedMonth:
        run = self._run
        if (name, run.as_of) not in self._ends:
            self._ends[name, run.as_of] = last_month(run, name, run.past(run.as_of))
        return self._ends[name, run.as_of]


def last_month(run: Run, name: str, past: Past) -> PlayedMonth:
    """The end of a system's replay of any past."""
    system = run.systems_of(SequentialSystem)[name]
    [(played, _)] = deque(replay(run, name, system, past, past.months[-1:]), maxlen=1)
    return played


def replay(
    run: Run, name: str, system: SequentialSystem, past: Past, months: Sequence[date]
) -> Played:
    """Play up to the last of the ascending months, from the newest checkpoint that serves."""
    with_matches = list(past.schedule.months)
    following = dict(zip(with_matches, [*with_matches[1:], date.max], strict=True))
    checkpoints = Checkpoints(run.home.checkpoints / name, past.keys(system, with_matches))
    # Trial settings, and any past but the whole stored one, must not displace the checkpoints.
    is_own = system is run.systems.get(name) and past is run.past(run.horizon)
    for played in system.replay(past.history, checkpoints.before(months[0])):
        if is_own:
            checkpoints.offer(played)
        first, end = (bisect_left(months, m) for m in (played.month, following[played.month]))
        yield played, months[first:end]
        if end == len(months):
            break
    if is_own:
        checkpoints.prune()
