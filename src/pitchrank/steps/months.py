"""Estimates for past months, fitted in parallel and kept as they finish, so that work resumes."""

import logging
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Protocol, TypeVar

from pitchrank.errors import PitchrankError
from pitchrank.ratings.bayesian import StanSystem
from pitchrank.ratings.system import Estimate, History, RatingSystem
from pitchrank.steps.rate import fit_key
from pitchrank.steps.run import Run
from pitchrank.warehouse import estimates

logger = logging.getLogger(__name__)

Result = TypeVar("Result")
PROGRESS_SECONDS = 5


class FanOut(Protocol):
    def __call__(self, jobs: Mapping[str, Callable[[], Result]], /) -> Iterator[tuple[str, Result]]:
        """Run the jobs, anywhere, and give each result with its key."""


def choose(
    known: Mapping[str, RatingSystem], names: Sequence[str] | None
) -> dict[str, RatingSystem]:
    """The named systems, or all of them."""
    for name in names or []:
        if name not in known:
            raise PitchrankError(f"There is no system '{name}'. Choose from: {', '.join(known)}.")
    return {name: known[name] for name in names or known}


def quick_estimates(
    run: Run, name: str, system: RatingSystem, histories: Sequence[History], fan_out: FanOut
) -> list[Estimate]:
    """An estimate from each history. Only Stan's take long enough to be worth keeping."""
    if not isinstance(system, StanSystem):
        return [system.estimate(history) for history in histories]
    keys = [fit_key(system, history) for history in histories]
    found = {key: estimate for key in keys if (estimate := estimates.load(run.db, key))}
    jobs = {
        key: partial(system.estimate, history)
        for key, history in zip(keys, histories, strict=True)
        if key not in found
    }
    for key, estimate in fitted(run, name, system, jobs, fan_out):
        estimates.save(run.db, key, estimate)
        found[key] = estimate
    return [found[key] for key in keys]


def fitted(
    run: Run,
    name: str,
    system: StanSystem,
    jobs: Mapping[str, Callable[[], Result]],
    fan_out: FanOut,
) -> Iterator[tuple[str, Result]]:
    """Fan out a system's fits, showing progress."""
    if not jobs:
        return
    if not run.settings.dask_address:
        system.prepare()
    logger.info("Fitting %s to %d past months", name, len(jobs))
    last_word = time.monotonic()
    for done, result in enumerate(fan_out(jobs), 1):
        if time.monotonic() - last_word > PROGRESS_SECONDS:
            last_word = time.monotonic()
            logger.info("%s: %d of %d months", name, done, len(jobs))
        yield result
