"""Run the filter month by month, and read each month out in points."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from threadpoolctl import LibController, ThreadpoolController

from pitchrank.ratings.chances.goals import POINTS
from pitchrank.ratings.chances.occasions import PLACE
from pitchrank.ratings.chances.scorelines import outcomes
from pitchrank.ratings.goals import scale
from pitchrank.ratings.goals.belief import Belief, Block
from pitchrank.ratings.goals.design import Design
from pitchrank.ratings.goals.inputs import Inputs
from pitchrank.ratings.goals.judgements import Judgements
from pitchrank.ratings.goals.update import Scores, Update, update
from pitchrank.ratings.sequential import Account, Checkpoint, PlayedMonth, State
from pitchrank.ratings.system import Estimate, Floats

NEWCOMERS = 10
"""A team with no match is taken to be like this many of the latest to make their debuts."""


def replay(inputs: Inputs, start: Checkpoint | None) -> Iterator[PlayedMonth]:
    return _replay(inputs, start, Judgements(inputs, start.state if start else None))


def judgements(inputs: Inputs, start: Checkpoint | None) -> Judgements:
    """As they stand after the last match."""
    judged = Judgements(inputs, start.state if start else None)
    deque(_replay(inputs, start, judged), maxlen=0)
    return judged


def _replay(inputs: Inputs, start: Checkpoint | None, judged: Judgements) -> Iterator[PlayedMonth]:
    schedule, design = inputs.schedule, Design(inputs)
    if not (months := schedule.since(start)):
        return
    known = schedule.teams_before(months[min(months)].start)
    belief = Belief(inputs.prior, known, start.state if start else None)

    def state() -> State:
        return {**belief.state(), **judged.state()}

    for month, rows in months.items():
        played = _play(inputs, design, belief, rows)
        judged.add_month(rows, played.squad_moves, played.update)
        yield PlayedMonth(month, rows, played.account, played.estimate, state)


@cache
def _blas_libraries() -> list[LibController]:
    return list(ThreadpoolController().select(user_api="blas").lib_controllers)


@contextmanager
def _one_thread() -> Iterator[None]:
    """More threads are slower at these sizes, and their number would change the last bits.

    threadpoolctl's own `limit` is too slow to call for every month.
    """
    counts = {library: library.get_num_threads() for library in _blas_libraries()}
    try:
        for library in counts:
            library.set_num_threads(1)
        yield
    finally:
        for library, count in counts.items():
            library.set_num_threads(count)


@_one_thread()
def _play(inputs: Inputs, design: Design, belief: Belief, rows: slice) -> "_Month":
    last_strengths, squad_moves = belief[Block.STRENGTH].copy(), np.zeros(0)
    if rows.start:
        belief.pass_time(inputs.years[rows.start] - inputs.years[rows.start - 1])
        months = inputs.days[rows.start - 1 : rows.start + 1].astype("M8[M]")
        squad_moves = inputs.squads.moves(inputs.prior, belief[Block.STRENGTH], *months)
        belief.shift_strengths(squad_moves)
    belief.admit(inputs.schedule.teams_before(rows.stop))
    first_strengths = belief[Block.STRENGTH].copy()
    scores = Scores(
        design.matrix(rows, belief),
        design.offsets[rows].ravel(),
        inputs.goals[rows].ravel(),
        inputs.weight[rows].repeat(2),
        inputs.days[rows].repeat(2),
    )
    learnt = update(belief, scores, inputs.prior.settings)
    return _Month(inputs, belief, rows, last_strengths, squad_moves, first_strengths, learnt)


@dataclass(frozen=True)
class _Month:
    """`last_strengths` ended the month before, and `first_strengths` met this one's first day."""

    inputs: Inputs
    belief: Belief
    rows: slice
    last_strengths: Floats
    squad_moves: Floats
    first_strengths: Floats
    update: Update

    @_one_thread()
    def estimate(self) -> Estimate:
        belief, prior, teams = self.belief, self.inputs.prior, np.arange(self.belief.teams)
        columns, covariance = self._published()
        anchors, home = prior.anchors(belief.teams), belief[Block.HOME][0]
        regional_home = belief[Block.CONFEDERATION_HOME][prior.confederation[teams]]
        columns |= {
            "openness": self._openness(),
            "home_advantage": POINTS * (home + regional_home),
            "reserve_effect": POINTS * belief[Block.RESERVE],
            **dict(zip(PLACE, self.inputs.grounds.before(self.rows.stop, teams).T, strict=True)),
        }
        usual_level = belief[Block.LEVEL][0] + 2 * belief[Block.OPENNESS][anchors].mean()
        parameters = {
            "usual_goals": np.exp(usual_level),
            "home_advantage": POINTS * home,
            "newcomer_rating": np.median(columns["rating"][anchors][-NEWCOMERS:]),
        }
        return Estimate(
            pd.DataFrame(columns, self.inputs.schedule.teams[: belief.teams]),
            {name: float(value) for name, value in parameters.items()},
            covariance,
        )

    @_one_thread()
    def account(self) -> Account:
        schedule, rows, known = self.inputs.schedule, self.rows, len(self.last_strengths)
        path, sides, days = self._path(), schedule.sides[rows], self.inputs.days[rows]
        eves = days.searchsorted(days)
        effects = np.diff(path, axis=0)
        for team in range(known, self.belief.teams):
            debut = schedule.debuts[team] - rows.start
            effects[:debut, team] = 0
            effects[debut, team] = path[debut + 1, team] - path[eves[debut], team]
        time, squads = np.zeros((2, self.belief.teams))
        if known:
            anchors = self.inputs.prior.anchors(known)
            squads[:known] = scale.ratings(self.squad_moves, anchors) - scale.AVERAGE_RATING
            last = scale.ratings(self.last_strengths, anchors)
            time[:known] = path[0, :known] - last - squads[:known]
        home, away = self.update.eve.reshape(-1, 2).T
        scoring = self.inputs.fixtures.scoring((home + away) / 2, (home - away) / 2, rows)
        columns, covariance = self._published()
        awarded, surprises = (
            self.inputs.awarded[rows],
            self.update.surprises(self.inputs.scores[rows].ravel()),
        )
        return Account(
            columns.pop("rating"),
            eve=path[eves[:, None], sides],
            changes=np.where(awarded[:, None], 0, np.take_along_axis(effects, sides, axis=1)),
            forecasts=outcomes(*scoring),
            columns=columns,
            covariance=covariance,
            effects=effects,
            parts={"time": time, "squads": squads},
            surprises=np.where(awarded, 0, surprises.reshape(-1, 2).max(axis=1)),
        )

    def _path(self) -> Floats:
        """Everyone's rating before the month's first match, and after each.

        A debut changes who the average team is, so the scale shifts at that match.
        """
        schedule, rows = self.inputs.schedule, self.rows
        moves = self.update.effects(self.belief.blocks[Block.STRENGTH])
        path = np.vstack([self.first_strengths, moves]).cumsum(axis=0)
        # The first match of all has no earlier team to measure from, and takes its own two.
        debuted = schedule.debuts.searchsorted(np.arange(rows.start, rows.stop + 1).clip(1))
        for teams in set(debuted.tolist()):
            alike = slice(*debuted.searchsorted([teams, teams + 1]))
            path[alike] = scale.ratings(path[alike], self.inputs.prior.anchors(teams))
        return path

    def _published(self) -> tuple[dict[str, Floats], Floats]:
        """The ranking's columns, and the ratings' covariance."""
        belief, strength = self.belief, self.belief.blocks[Block.STRENGTH]
        anchors = self.inputs.prior.anchors(belief.teams)
        rating, openness = scale.ratings(belief[Block.STRENGTH], anchors), self._openness()
        covariance = scale.rating_covariance(belief.covariance[strength, strength], anchors)
        columns = {
            "rating": rating,
            "rating_sd": np.sqrt(covariance.diagonal().clip(0)),
            "attack": rating + openness,
            "defence": rating - openness,
        }
        return columns, covariance

    def _openness(self) -> Floats:
        openness, anchors = (
            self.belief[Block.OPENNESS],
            self.inputs.prior.anchors(self.belief.teams),
        )
        return np.asarray(POINTS * (openness - openness[anchors].mean()))
