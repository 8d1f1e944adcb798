"""Playing a tournament many times. Runs go in batches, so memory does not grow with their count."""

from dataclasses import dataclass, field

import numpy as np

from pitchrank.forecasts.predictor import Predictor
from pitchrank.ratings.chances.occasions import Floats
from pitchrank.tournaments import standings
from pitchrank.tournaments.pitch import Pitch, Sides
from pitchrank.tournaments.plan import WIN, Best, Group, Plan, Round, Source
from pitchrank.tournaments.played import Played
from pitchrank.tournaments.standings import Result

BATCH = 10_000


@dataclass
class Outlook:
    """Each array has a row for each team.

    `stages` has the chance of reaching each stage, `positions` that of each position in the group,
    and `points` the mean of the points won there. `met` has the real ties that found their place.
    """

    stages: dict[str, Floats]
    positions: Floats
    points: Floats
    met: set[tuple[int, int]] = field(default_factory=set)


def simulate(
    plan: Plan, played: Played, predictor: Predictor, errors: Floats, runs: int, seed: int
) -> Outlook:
    """`errors` is as for a `Pitch`."""
    count = len(plan.teams)
    largest = max((len(group.teams) for group in plan.groups), default=0)
    stages = {stage: np.zeros(count) for stage in plan.stages}
    outlook = Outlook(stages, np.zeros((count, largest)), np.zeros(count))
    pitch = Pitch(plan, played, predictor, errors, np.random.default_rng(seed))
    for done in range(0, runs, BATCH):
        # A batch is always whole, so that some of its runs draw the lots as they really fell.
        batch = _Batch(pitch)
        batch.play()
        batch.count(outlook, min(BATCH, runs - done))
    for totals in (*stages.values(), outlook.positions, outlook.points):
        totals /= runs
    return outlook


class _Batch:
    """`filled` has, for each run, the team that a source gave, and `reached` a stage's teams."""

    def __init__(self, pitch: Pitch) -> None:
        self.pitch, self.plan, self.played, self.rng = pitch, pitch.plan, pitch.played, pitch.rng
        self.filled: dict[Source | tuple[str, int], Sides] = {}
        self.reached: dict[str, Sides] = {}
        self.points = np.zeros((len(self.plan.teams), BATCH), np.int16)
        self.met: set[tuple[int, int]] = set()

    def play(self) -> None:
        plan = self.plan
        self.pitch.begin(BATCH)
        results = {group.name: self._group(group) for group in plan.groups}
        if plan.best:
            self._best(plan.best, results)
        winners = [Source("group", group.name, 1) for group in plan.groups]
        for each in plan.rounds:
            self._round(each)
            if each.stage:
                winners = [Source("winner", tie.id) for tie in each.ties]
        self.reached[WIN] = np.array([self.filled[source] for source in winners])

    def count(self, outlook: Outlook, runs: int) -> None:
        teams = len(self.plan.teams)
        for stage, sides in self.reached.items():
            outlook.stages[stage] += np.bincount(sides[..., :runs].ravel(), minlength=teams)
        for group in self.plan.groups:
            for at in range(len(group.teams)):
                side = self.filled[Source("group", group.name, at + 1)]
                outlook.positions[:, at] += np.bincount(side[:runs], minlength=teams)
        outlook.points += self.points[:, :runs].sum(axis=1)
        outlook.met |= self.met

    def _group(self, group: Group) -> list[Result]:
        first, size = group.teams[0], len(group.teams)
        results = [
            Result(home - first, away - first, self.pitch.group_match(home, away, ground))
            for (home, away), ground in group.matches.items()
        ]
        tie_breakers = self.plan.rules.group_stage.tie_breakers
        positions = standings.positions(results, size, tie_breakers, self.rng)
        self.points[first : first + size] = standings.tally("points", results, size)
        order = np.empty((size, BATCH), np.intp)
        order[positions, np.arange(BATCH)] = np.array(group.teams)[:, None]
        for at, side in enumerate(order, 1):
            self.filled[Source("group", group.name, at)] = side
        return results

    def _best(self, best: Best, results: dict[str, list[Result]]) -> None:
        sides = np.array([self.filled[Source("group", g, best.position)] for g in best.groups])
        ahead: standings.Counts = np.zeros(sides.shape, np.int8)
        for measure in ("points", *self.plan.rules.group_stage.across_groups):
            totals = [
                standings.tally(measure, results[group.name], len(group.teams))
                for group in self.plan.groups
            ]
            ahead = standings.split(ahead, np.take_along_axis(np.vstack(totals), sides, axis=0))
        qualified = standings.by_lot(ahead, self.rng) < len(best.slots)
        groups = best.allocation[(1 << np.arange(len(sides))) @ qualified].T
        for slot, group in zip(best.slots, groups, strict=True):
            self.filled[slot] = sides[group, np.arange(BATCH)]

    def _round(self, this: Round) -> None:
        pairs = np.array(
            [[self._side(tie.id, at, s) for at, s in enumerate(tie.sides)] for tie in this.ties]
        )
        if this.rules.open_draw:
            pairs = self._drawn(pairs)
        if self.played.ties:
            pairs = self._as_known(pairs)
        if this.stage:
            self.reached[this.stage] = pairs
        for tie, (first, second) in zip(this.ties, pairs, strict=True):
            through = self.pitch.tie(first, second, tie.ground, this.rules)
            self.filled[Source("winner", tie.id)] = np.where(through, first, second)
            self.filled[Source("loser", tie.id)] = np.where(through, second, first)

    def _side(self, tie: str, at: int, source: Source) -> Sides:
        if source.kind == "team":
            return np.full(BATCH, self.plan.teams.index(source.name))
        return self.filled[(tie, at) if source.kind == "best" else source]

    def _drawn(self, pairs: Sides) -> Sides:
        """Pair the round's teams at random, but for those that are known to meet."""
        sides = pairs.reshape(-1, BATCH)
        lots = self.rng.random(sides.shape)
        for number, (one, other) in enumerate(self.played.ties, 1):
            found = ((sides == one) | (sides == other)) & (lots >= 0)  # the earliest tie wins
            lots[found & (found.sum(axis=0) == 2)] = -number
        drawn = np.take_along_axis(sides, lots.argsort(axis=0), axis=0).reshape(pairs.shape)
        order = self.rng.random((len(pairs), 1, BATCH)).argsort(axis=0)
        return np.take_along_axis(drawn, order, axis=0)

    def _as_known(self, pairs: Sides) -> Sides:
        """Keep the runs that have the most real ties in this round, and copy them over the rest.

        That settles what the feed does not say: cards, lots, and a shoot-out that it lacks.
        """
        agreed = self.played.weight[pairs[:, 0], pairs[:, 1]].sum(axis=0)
        if agreed.min() < agreed.max():
            kept = np.flatnonzero(agreed == agreed.max())
            runs = np.where(agreed == agreed.max(), np.arange(BATCH), self.rng.choice(kept, BATCH))
            self.filled = {source: side[runs] for source, side in self.filled.items()}
            self.reached = {stage: sides[..., runs] for stage, sides in self.reached.items()}
            self.points, pairs = self.points[:, runs], pairs[..., runs]
        first, second = pairs[:, 0], pairs[:, 1]
        real = self.played.weight[first, second] > 0
        codes = np.unique(first[real] * len(self.plan.teams) + second[real])
        for code in codes.tolist():
            one, other = sorted(divmod(code, len(self.plan.teams)))
            self.met.add((one, other))
        return np.where(self.played.opens[second, first][:, None], pairs[:, ::-1], pairs)
