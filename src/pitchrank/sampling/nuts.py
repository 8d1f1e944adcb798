"""Sample by NUTS until the diagnostics pass, or the attempts run out."""

import logging
import time
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from pitchrank.sampling.cmdstan import Chains, Draws, SamplerError, Variables, run_chains

logger = logging.getLogger(__name__)

USUAL_DEPTH = 10


class SamplerSettings(BaseModel):
    """How to sample, and what a fit must show to be published."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    seed: int = Field(1, ge=0, lt=2**31, description="The first attempt's seed")
    chains: int = Field(2, ge=2, description="Chains; they share the cores that there are")
    warmup: int | None = Field(None, ge=20, description="A chain's warm-up; default: the system's")
    draws: int | None = Field(None, ge=10, description="A chain's draws; default: the system's")
    adapt_delta: float | None = Field(None, ge=0.1, lt=1, description="Default: the system's")
    attempts: int = Field(3, ge=1, le=10, description="Attempts before the fit is kept back")
    timeout_seconds: float = Field(1800, gt=0, description="The longest that one chain may run")
    max_rhat: float = Field(1.01, ge=1, description="The largest R-hat of a ranked team's rating")
    min_ess: float = Field(400, ge=0, description="The smallest bulk ESS of a ranked team's rating")


@dataclass(frozen=True)
class Effort:
    """How long and how carefully each chain runs.

    `step_size` is for a program that whitens itself: its warm-up keeps the first metric, and only
    tunes the step size from there. A draw takes fewer than 2 ** `depth` steps. Where the posterior
    is nearly normal, a longer path costs twice as much and leaves R-hat no better.
    """

    warmup: int
    draws: int
    adapt_delta: float = 0.8
    step_size: float | None = None
    depth: int = USUAL_DEPTH


@dataclass(frozen=True)
class Problem:
    """A Stan program's input, and how to read its output.

    `ratings` turns the draws of the `wanted` variables into a frame with a row for each draw and a
    column for each team. `effort` is the first attempt's. A chain needs far less warm-up given
    `metric`, a guess at each unconstrained parameter's posterior variance.
    """

    data: Variables
    wanted: Collection[str]
    ratings: Callable[[Draws], pd.DataFrame]
    effort: Effort
    metric: NDArray[np.float64] | None = None


@dataclass(frozen=True)
class Fit:
    """The last attempt's outcome. The diagnostics are NaN if its sampler never finished.

    `draws` are of the ratings. When no attempt passed there are none, and `failure` says why.
    """

    draws: pd.DataFrame | None = None
    seed: int = 0
    attempts: int = 0
    max_rhat: float = np.nan
    min_ess: float = np.nan
    divergences: int = 0
    seconds: float = 0.0
    versions: dict[str, str] = field(default_factory=dict)
    failure: str | None = None


def sample(
    program: Path, problem: Problem, ranked: Collection[str], settings: SamplerSettings
) -> Fit:
    """Sample with the problem's effort, or what `settings` puts in its place, then with more."""
    began = time.perf_counter()
    chosen = settings.model_dump(include={"warmup", "draws", "adapt_delta"}, exclude_none=True)
    effort = replace(problem.effort, **chosen)
    for attempt in range(1, settings.attempts + 1):
        seed = settings.seed + attempt - 1
        logger.info(
            "Sampling %s: %d chains of %d draws", program.stem, settings.chains, effort.draws
        )
        try:
            chains = _run(program, problem, settings, effort, seed)
            fit = _judged(chains, problem, ranked, settings)
        except SamplerError as error:
            fit = Fit(failure=str(error))
        fit = replace(fit, seed=seed, attempts=attempt, seconds=time.perf_counter() - began)
        if not fit.failure:
            logger.info(
                "Sampled %s in %.0f s: R-hat %.3f, bulk ESS %.0f, no divergence",
                *(program.stem, fit.seconds, fit.max_rhat, fit.min_ess),
            )
            break
        logger.info(
            "Attempt %d of %d at %s failed: %s",
            *(attempt, settings.attempts, program.stem, fit.failure),
        )
        effort = _greater(effort, fit, settings)
    return fit


def _run(
    program: Path, problem: Problem, settings: SamplerSettings, effort: Effort, seed: int
) -> Chains:
    options: dict[str, Any] = {
        "seed": seed,
        "iter_warmup": effort.warmup,
        "iter_sampling": effort.draws,
        "adapt_delta": effort.adapt_delta,
        "max_treedepth": effort.depth,
        "timeout": settings.timeout_seconds,
    }
    if effort.step_size:
        options |= _phases(0, 0, effort.warmup) | {"step_size": effort.step_size}
    elif problem.metric is not None:
        # One long window: Stan's first short ones would replace a good guess with noise.
        settle, step_size = effort.warmup // 7, effort.warmup // 4
        options |= _phases(settle, effort.warmup - settle - step_size, step_size)
    return run_chains(
        program, problem.data, problem.wanted, settings.chains, problem.metric, **options
    )


def _phases(settle: int, metric: int, step_size: int) -> dict[str, int]:
    """A warm-up that finds the posterior, then measures its scales, then tunes the step size."""
    return {
        "iter_warmup": settle + metric + step_size,
        "adapt_init_phase": settle,
        "adapt_metric_window": metric,
        "adapt_step_size": step_size,
    }


def _judged(
    chains: Chains, problem: Problem, ranked: Collection[str], settings: SamplerSettings
) -> Fit:
    """Diagnose the ranked teams' ratings, or everyone's if no team is ranked yet."""
    from arviz_stats.base import array_stats  # type: ignore[attr-defined]

    draws = problem.ratings(chains.draws)
    watched = draws.filter(list(ranked))
    ratings = (draws if watched.empty else watched).to_numpy(float).T
    by_chain = ratings.reshape(len(ratings), settings.chains, -1)
    with np.errstate(all="ignore"):  # a stuck chain gives NaN, which fails below
        fit = Fit(
            max_rhat=float(np.max(array_stats.rhat(by_chain))),
            min_ess=float(np.min(array_stats.ess(by_chain, method="bulk"))),
            divergences=chains.divergences,
            versions=chains.versions,
        )
    if faults := [*_mixing_faults(fit, settings), *_divergence_faults(fit)]:
        return replace(fit, failure="; ".join(faults))
    return replace(fit, draws=draws)


def _mixing_faults(fit: Fit, settings: SamplerSettings) -> Iterator[str]:
    if not fit.max_rhat <= settings.max_rhat:
        yield f"R-hat {fit.max_rhat:.4f} is above {settings.max_rhat:g}"
    if not fit.min_ess >= settings.min_ess:
        yield f"bulk ESS {fit.min_ess:.0f} is below {settings.min_ess:g}"


def _divergence_faults(fit: Fit) -> Iterator[str]:
    if fit.divergences:
        yield f"{fit.divergences} of the transitions diverged"


def _greater(effort: Effort, failed: Fit, settings: SamplerSettings) -> Effort:
    """Smaller steps after a divergence, and twice the length after poor mixing."""
    if failed.divergences or failed.min_ess < settings.min_ess:  # the paths may be too short
        effort = replace(effort, depth=USUAL_DEPTH)
    if failed.divergences:
        effort = replace(effort, adapt_delta=1 - (1 - effort.adapt_delta) / 4)
    if failed.max_rhat > settings.max_rhat or failed.min_ess < settings.min_ess:
        effort = replace(effort, warmup=2 * effort.warmup, draws=2 * effort.draws)
    return effort
