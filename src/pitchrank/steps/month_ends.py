"""A system's estimates at month-ends: replayed from a checkpoint, or fitted and kept."""

import logging
import time
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from functools import partial
from typing import Protocol, TypeVar

from pitchrank.rankings.past import Past
from pitchrank.ratings.bayesian import Sampled
from pitchrank.ratings.sequential import Checkpoint, PlayedMonth, SequentialSystem
from pitchrank.ratings.system import Estimate, RatingSystem
from pitchrank.steps.run import Run
from pitchrank.warehouse import estimates
from pitchrank.warehouse.checkpoints import Checkpoints

logger = logging.getLogger(__name__)

Result = TypeVar("Result")
PROGRESS_SECONDS = 5


class FanOut(Protocol):
    def __call__(self, jobs: Mapping[str, Callable[[], Result]], /) -> Iterator[tuple[str, Result]]:
        """Run the jobs, anywhere, and give each result with its key."""


def in_turn(jobs: Mapping[str, Callable[[], Result]], /) -> Iterator[tuple[str, Result]]:
    """The fan-out that runs each job here."""
    return ((key, job()) for key, job in jobs.items())


def newest_estimate(run: Run, name: str, system: RatingSystem, past: Past) -> Estimate:
    [(_, estimate)] = estimates_at(run, name, system, past, past.months[-1:], in_turn)
    return estimate


def newest_checkpoint(run: Run, name: str, system: RatingSystem, past: Past) -> Checkpoint | None:
    if not isinstance(system, SequentialSystem):
        return None
    return _checkpoints(run, name, system, past).before(past.months[-1])


def _checkpoints(run: Run, name: str, system: SequentialSystem, past: Past) -> Checkpoints:
    return Checkpoints(run.home.checkpoints / name, past.keys(system, list(past.schedule.months)))


def estimates_at(
    run: Run, name: str, system: RatingSystem, past: Past, months: Sequence[date], fan_out: FanOut
) -> Iterator[tuple[date, Estimate]]:
    """The estimate at the end of each of the ascending months."""
    if isinstance(system, SequentialSystem):
        for played, standing in replay(run, name, system, past, months):
            if standing:
                estimate = played.estimate()
                yield from ((month, estimate) for month in standing)
    elif isinstance(system, Sampled):
        yield from _kept_fits(run, name, system, past, months, fan_out)
    else:
        yield from ((month, system.estimate(past.through(month))) for month in months)


def replay(
    run: Run, name: str, system: SequentialSystem, past: Past, months: Sequence[date]
) -> Iterator[tuple[PlayedMonth, Sequence[date]]]:
    """Play up to the last of the ascending months, from the newest checkpoint that comes in time.

    Each month with a match comes with those of `months` whose ends its ratings stand for.
    """
    if not months:
        return
    with_matches = list(past.schedule.months)
    following = dict(zip(with_matches, [*with_matches[1:], date.max], strict=True))
    checkpoints = _checkpoints(run, name, system, past)
    # Trial settings, and a past that is cut short, must not displace the run's own checkpoints.
    is_own = system is run.systems.get(name) and past.until >= run.horizon
    for played in system.replay(past.history, checkpoints.before(months[0])):
        if is_own:
            checkpoints.offer(played)
        first, end = (bisect_left(months, m) for m in (played.month, following[played.month]))
        yield played, months[first:end]
        if end == len(months):
            break
    if is_own:
        checkpoints.prune()


def fanned_out(
    run: Run, name: str, system: Sampled, jobs: Mapping[str, Callable[[], Result]], fan_out: FanOut
) -> Iterator[tuple[str, Result]]:
    """Run a system's fits side by side, showing progress."""
    if not jobs:
        return
    if not run.settings.dask_address:
        system.prepare()
    logger.info("Fitting %s to %d month(s)", name, len(jobs))
    last_word = time.monotonic()
    for done, result in enumerate(fan_out(jobs), 1):
        if time.monotonic() - last_word > PROGRESS_SECONDS:
            last_word = time.monotonic()
            logger.info("%s: %d of %d months", name, done, len(jobs))
        yield result


def _kept_fits(
    run: Run, name: str, system: Sampled, past: Past, months: Sequence[date], fan_out: FanOut
) -> Iterator[tuple[date, Estimate]]:
    """Stan's fits are slow, so each is kept as it finishes, and interrupted work resumes."""
    keys = past.keys(system, months)
    found = estimates.load(run.db, keys.values())
    jobs = {
        key: partial(system.estimate, past.through(month))
        for month, key in keys.items()
        if key not in found
    }
    for key, estimate in fanned_out(run, name, system, jobs, fan_out):
        estimates.save(run.db, key, estimate)
        found[key] = estimate
    return ((month, found[key]) for month, key in keys.items())
