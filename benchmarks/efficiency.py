"""Sampling efficiency: the smallest bulk ESS a second over the ranked teams, warm-up included.

A system and its baseline share the data, priors, cores and sampler.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import Path

import arviz_stats.base  # noqa: F401 (imported now, so that no fit is charged for it)
import numpy as np

from pitchrank.ratings.bayesian import Sampled
from pitchrank.ratings.history import History
from pitchrank.ratings.performance import Performance
from pitchrank.ratings.sequential import Checkpoint
from pitchrank.sampling.nuts import Effort, Fit, Problem, SamplerSettings


class LatentPerformance(Performance):
    """`performance` with two latent performances a match."""

    program = Path(__file__).parent / "stan" / "performance_latent.stan"

    def problem(self, history: History, start: Checkpoint | None = None) -> Problem:
        """Give each match a row of its own again. Every weight must be 1."""
        merged = super().problem(history, start)
        data = dict(merged.data)
        for count, weight, *columns in (
            ("wins", "win_weight", "winner", "loser", "loser_at_home"),
            ("draws", "draw_weight", "host", "guest", "host_at_home"),
        ):
            repeats = np.asarray(data[weight], dtype=int)
            data |= {column: np.repeat(data[column], repeats) for column in columns}
            data |= {count: repeats.sum(), weight: np.ones(repeats.sum())}
        return replace(merged, data=data, effort=Effort(warmup=1000, draws=1000), metric=None)


@dataclass(frozen=True)
class Comparison:
    ours: Fit
    baseline: Fit

    @property
    def ratio(self) -> float:
        return efficiency(self.ours) / efficiency(self.baseline)

    def __str__(self) -> str:
        sides = (
            f"{name}: ESS {fit.min_ess:.0f} in {fit.seconds:.1f} s, R-hat {fit.max_rhat:.3f}"
            for name, fit in (("ours", self.ours), ("baseline", self.baseline))
        )
        return f"{self.ratio:.0f} times ({'; '.join(sides)})"


def efficiency(fit: Fit) -> float:
    return fit.min_ess / fit.seconds


def compare(
    system: Sampled, baseline: Sampled, history: History, ranked: Collection[str]
) -> Comparison:
    """One attempt at each, at its own default length, whether or not its diagnostics pass."""
    settings = SamplerSettings(attempts=1)
    return Comparison(*(side.sample(history, ranked, settings) for side in (system, baseline)))


def performance_efficiency(history: History, ranked: Collection[str]) -> Comparison:
    return compare(Performance(), LatentPerformance(), history, ranked)
