"""Running many fits through Prefect's task runner: in threads, or on a Dask cluster."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.task_runners import TaskRunner, ThreadPoolTaskRunner

from pitchrank.errors import PitchrankError
from pitchrank.sampling.cmdstan import cores

Result = TypeVar("Result")
WORKER_WAIT_SECONDS = 300


@task(cache_policy=NO_CACHE, persist_result=False)
def fit_month(job: Callable[[], Any]) -> Any:
    return job()


@dataclass(frozen=True)
class TaskFanOut:
    """A job carries its own data, so a Dask worker needs pitchrank but none of our files.

    Use it from a flow, not from a task: Prefect would send that task's arguments along too.
    """

    dask_address: str | None

    def __call__(self, jobs: Mapping[str, Callable[[], Result]], /) -> Iterator[tuple[str, Result]]:
        with self._runner() as runner:
            futures = {key: runner.submit(fit_month, {"job": job}) for key, job in jobs.items()}
            for key in jobs:
                yield key, futures.pop(key).result()

    def _runner(self) -> AbstractContextManager[TaskRunner[Any]]:
        if self.dask_address:
            return _cluster(self.dask_address)
        return ThreadPoolTaskRunner(max_workers=cores())


@contextmanager
def _cluster(address: str) -> Iterator[TaskRunner[Any]]:
    try:
        from prefect_dask.task_runners import DaskTaskRunner
    except ImportError as error:
        raise PitchrankError(
            "dask_address is set, but Dask is not installed. Install pitchrank with its "
            '`dask` extra: pip install ".[dask]".'
        ) from error
    with DaskTaskRunner(address=address) as runner:
        try:
            runner.client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
        except (OSError, ValueError) as error:
            raise PitchrankError(
                f"The Dask cluster cannot be used: {error}. Start it, or correct or remove "
                "dask_address in the settings."
            ) from error
        yield runner
