"""The filter's state: one normal distribution over every effect, which grows and ages."""

from enum import IntEnum
from itertools import pairwise
from math import exp

import numpy as np
from scipy.linalg import blas, cho_factor, cho_solve

from pitchrank.ratings.goals import priors
from pitchrank.ratings.goals.priors import Prior
from pitchrank.ratings.sequential import State
from pitchrank.ratings.system import Floats

SINGLE = np.float32
"""The covariance's precision. It halves the work, and moves no real rating by 0.01 points."""
MIRROR_TILE = 64
_ABOVE_DIAGONAL = ~np.tri(MIRROR_TILE, dtype=bool)


class Block(IntEnum):
    """The state's parts, in order. The last three have an entry for each team."""

    LEVEL = 0
    HOME = 1
    CONFEDERATION_HOME = 2
    TRAIT = 3
    OPENNESS = 4
    RESERVE = 5
    STRENGTH = 6


class Belief:
    """The `mean` and `covariance` of the shared effects and of the first `teams` teams' own."""

    def __init__(self, prior: Prior, teams: int = 0, state: State | None = None) -> None:
        """The prior before any team's debut, or else what `state` saved."""
        self.prior, self._between_teams = prior, prior.between_teams.astype(SINGLE)
        self._lay_out(teams)
        if state is None:
            self.mean, self.covariance = self._independent()
            return
        self.mean = np.array(state["mean"])
        self.covariance = np.zeros((len(self.mean), len(self.mean)), SINGLE)
        self.covariance[np.tri(len(self.mean), dtype=bool)] = state["covariance"]
        _mirror(self.covariance)

    def __getitem__(self, block: Block) -> Floats:
        """A block's means."""
        return self.mean[self.blocks[block]]

    def state(self) -> State:
        """The covariance is symmetric to the last bit, so half of it is enough."""
        lower = np.tri(len(self.mean), dtype=bool)
        return {"mean": self.mean.copy(), "covariance": self.covariance[lower]}

    def pass_time(self, years: float) -> None:
        """Teams fade toward what is usual for them and stray anew. The level of scoring drifts."""
        settings = self.prior.settings
        self._fade_strengths(float(self.prior.memory(years)))
        kept = exp(-years / settings.style_memory_years)
        self._fade(Block.OPENNESS, kept, (1 - kept**2) * settings.openness_sd**2)
        self._fade(Block.CONFEDERATION_HOME, kept, (1 - kept**2) * settings.home_sd**2)
        self.covariance[0, 0] += years * settings.scoring_drift**2  # the level's

    def shift_strengths(self, moves: Floats) -> None:
        """The moves are taken as known, so they leave the covariance as it is."""
        self.mean[self.blocks[Block.STRENGTH]] += moves

    def admit(self, teams: int) -> None:
        """Grow to this many teams. A newcomer is what its traits and its neighbours suggest."""
        known, blocks = self.teams, self.blocks
        if teams == known:
            return
        self._lay_out(teams)
        mean, covariance = self._independent()
        moves = [
            (old, slice(start, start + old.stop - old.start))
            for old, start in zip(blocks, self.starts, strict=False)
        ]
        for old_rows, new_rows in moves:
            mean[new_rows] = self.mean[old_rows]
            for old_columns, new_columns in moves:
                covariance[new_rows, new_columns] = self.covariance[old_rows, old_columns]

        # Kriging: the newcomers' excursions given the others', under the prior.
        between, traits = self.prior.between_teams[:teams, :teams], self._traits()
        borrowed = cho_solve(cho_factor(between[:known, :known]), between[:known, known:]).T
        unexplained = between[known:, known:] - borrowed @ between[:known, known:]
        first = self.blocks[Block.STRENGTH].start
        new, given = slice(first + known, None), np.zeros((teams - known, len(mean)))
        given[:, first : first + known] = borrowed
        given[:, self.blocks[Block.TRAIT]] = traits[known:] - borrowed @ traits[:known]
        mean[new], rows = given @ mean, given.astype(SINGLE) @ covariance
        covariance[new], covariance[:, new] = rows, rows.T
        covariance[new, new] = rows @ given.T + unexplained
        self.mean, self.covariance = mean, covariance

    def learn(self, directions: Floats, steps: Floats) -> None:
        """Move by `steps` along the rows of `directions`, and lose the variance that they span."""
        self.mean += steps @ directions.astype(float)
        blas.ssyrk(-1, directions.T, 1, self.covariance.T, overwrite_c=True)
        _mirror(self.covariance)

    def _fade(self, block: Block, kept: float, new_variance: float) -> None:
        entries = self.blocks[block]
        self.mean[entries] *= kept
        self.covariance[entries] *= kept
        self.covariance[:, entries] *= kept
        self.covariance.ravel()[:: len(self.mean) + 1][entries] += new_variance

    def _fade_strengths(self, kept: float) -> None:
        """Only the excursions fade, so a strength moves toward what the traits predict."""
        strength, trait = self.blocks[Block.STRENGTH], self.blocks[Block.TRAIT]
        pull, covariance = (1 - kept) * self._traits(), self.covariance
        self.mean[strength] = kept * self.mean[strength] + pull @ self.mean[trait]
        pull, rows = pull.astype(SINGLE), covariance[strength]
        blas.sgemm(1, covariance[trait].T, pull.T, kept, rows.T, overwrite_c=True)
        own = rows[:, strength]
        own *= kept
        own += rows[:, trait] @ pull.T
        own += (1 - kept**2) * self._between_teams[: self.teams, : self.teams]
        covariance[: strength.start, strength] = rows[:, : strength.start].T

    def _lay_out(self, teams: int) -> None:
        confederations = self.prior.confederations(teams)
        shared = [1, 1, confederations, priors.MEASURED_TRAITS + confederations]
        self.teams: int = teams
        self.starts = np.cumsum([0, *shared, teams, teams, teams])
        self.blocks: list[slice] = [slice(*ends) for ends in pairwise(self.starts.tolist())]

    def _independent(self) -> tuple[Floats, Floats]:
        """The prior of all but the strengths, which are left at zero."""
        settings, sizes = self.prior.settings, np.diff(self.starts)
        means = [priors.LEVEL, priors.HOME, 0, 0, 0, 0, 0]
        shared_sds = [priors.LEVEL_SD, priors.HOME_SD, settings.home_sd, 1]
        sds = [*shared_sds, settings.openness_sd, settings.reserve_sd, 0]
        return np.repeat(means, sizes), np.diag(np.repeat(np.square(sds, dtype=SINGLE), sizes))

    def _traits(self) -> Floats:
        return self.prior.traits[: self.teams, : np.diff(self.starts)[Block.TRAIT]].copy()


def _mirror(matrix: Floats) -> None:
    """Copy the lower triangle to the upper, in tiles that stay in the processor's cache."""
    for start in range(0, len(matrix), MIRROR_TILE):
        tile = slice(start, start + MIRROR_TILE)
        matrix[:start, tile] = matrix[tile, :start].T
        corner = matrix[tile, tile]
        np.copyto(corner, corner.T, where=_ABOVE_DIAGONAL[: len(corner), : len(corner)])
