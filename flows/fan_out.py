"""Running many fits through Prefect's task runner: in threads, or on a Dask cluster."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from prefect import task
from prefect.cache_policies import NO_CACHE
from prefect.task_runners import TaskRunner, ThreadPoolTaskRunner
from prefect.utilities.annotations import quote

from pitchrank.errors import PitchrankError
from pitchrank.ratings.cmdstan import cores

Result = TypeVar("Result")


@task(cache_policy=NO_CACHE, persist_result=False)
def fit_month(work: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    return work(*arguments)


@dataclass(frozen=True)
class FanOut:
    """A job carries its own data, so a Dask worker needs pitchrank but none of our files."""

    dask_address: str | None

    def __call__(
        self, work: Callable[..., Result], jobs: Mapping[str, tuple[Any, ...]], /
    ) -> Iterator[tuple[str, Result]]:
        with self._runner() as runner:
            futures = {
                key: runner.submit(fit_month, {"work": quote(work), "arguments": quote(arguments)})
                for key, arguments in jobs.items()
            }
            for key in jobs:
                yield key, futures.pop(key).result()

    def _runner(self) -> TaskRunner[Any]:
        if not self.dask_address:
            return ThreadPoolTaskRunner(max_workers=cores())
        try:
            from prefect_dask.task_runners import DaskTaskRunner
        except ImportError as error:
            raise PitchrankError(
                "dask_address is set, but Dask is not installed. Install pitchrank with its "
                '`dask` extra: pip install ".[dask]".'
            ) from error
        return DaskTaskRunner(address=self.dask_address)
