"""The capped goals and the squads' effects from the filter, which Stan takes as fixed data."""

import numpy as np

from pitchrank.ratings.goals.inputs import Inputs
from pitchrank.ratings.sequential import State
from pitchrank.ratings.system import Floats


class Judgements:
    """Each match has its `goals` as counted, and the `squad_edge` that values gave its home side.

    `squad_effects` is what values have added to each team's strength, less what has since faded.
    """

    def __init__(self, inputs: Inputs, state: State | None) -> None:
        self._inputs, self._done = inputs, 0
        self.goals, self.squad_edge = inputs.goals.copy(), np.zeros(len(inputs.goals))
        self.squad_effects = np.zeros(len(inputs.schedule.teams))
        if state is not None:
            self._done = len(state["squad_edge"])
            self.goals.flat[state["capped"]] = state["caps"]
            self.squad_edge[: self._done] = state["squad_edge"]
            self.squad_effects[: len(state["squad_effects"])] = state["squad_effects"]

    def add_month(self, rows: slice, squad_moves: Floats, counted: Floats) -> None:
        years = self._inputs.years
        if rows.start:
            self.squad_effects *= self._inputs.prior.memory(
                years[rows.start] - years[rows.start - 1]
            )
        self.squad_effects[: len(squad_moves)] += squad_moves
        home, away = self.squad_effects[self._inputs.schedule.sides[rows].T]
        self.goals[rows], self.squad_edge[rows] = counted.reshape(-1, 2), home - away
        self._done = rows.stop

    def state(self) -> State:
        capped = np.flatnonzero(self.goals != self._inputs.goals)
        teams = self._inputs.schedule.teams_before(self._done)
        return {
            "capped": capped,
            "caps": self.goals.ravel()[capped],
            "squad_edge": self.squad_edge[: self._done].copy(),
            "squad_effects": self.squad_effects[:teams].copy(),
        }
