"""What Stan takes from the filter as fixed data: capped goals, lopsided scores, squads' effects."""

import numpy as np

from pitchrank.ratings.goals.inputs import Inputs
from pitchrank.ratings.goals.update import Update
from pitchrank.ratings.sequential import State
from pitchrank.ratings.system import Floats


class Judgements:
    """Each match has its `goals` as counted, and the `squad_edge` that values gave its home side.

    `squad_effects` is what values have added to each team's strength, less what has since faded.
    `lopsided` marks the scores whose rates may lie above the knee.
    """

    def __init__(self, inputs: Inputs, state: State | None) -> None:
        self._inputs, self._done = inputs, 0
        self.goals, self.squad_edge = inputs.goals.copy(), np.zeros(len(inputs.goals))
        self.squad_effects = np.zeros(len(inputs.schedule.teams))
        self.lopsided = np.zeros(inputs.goals.shape, bool)
        if state is not None:
            self._done = len(state["squad_edge"])
            self.goals.flat[state["capped"]] = state["caps"]
            self.lopsided.flat[state["lopsided"]] = True
            self.squad_edge[: self._done] = state["squad_edge"]
            self.squad_effects[: len(state["squad_effects"])] = state["squad_effects"]

    def add_month(self, rows: slice, squad_moves: Floats, update: Update) -> None:
        years = self._inputs.years
        if rows.start:
            self.squad_effects *= self._inputs.prior.memory(
                years[rows.start] - years[rows.start - 1]
            )
        self.squad_effects[: len(squad_moves)] += squad_moves
        home, away = self.squad_effects[self._inputs.schedule.sides[rows].T]
        self.goals[rows], self.squad_edge[rows] = update.counted.reshape(-1, 2), home - away
        self.lopsided[rows] = update.lopsided().reshape(-1, 2)
        self._done = rows.stop

    def state(self) -> State:
        capped = np.flatnonzero(self.goals != self._inputs.goals)
        teams = self._inputs.schedule.teams_before(self._done)
        return {
            "capped": capped,
            "caps": self.goals.ravel()[capped],
            "lopsided": np.flatnonzero(self.lopsided),
            "squad_edge": self.squad_edge[: self._done].copy(),
            "squad_effects": self.squad_effects[:teams].copy(),
        }
