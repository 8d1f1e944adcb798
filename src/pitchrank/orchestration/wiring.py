"""What every flow shares: its run, and how its steps become tasks."""

import faulthandler
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Annotated, Any, ParamSpec, TypeVar

from prefect import State, Task
from prefect.cache_policies import NO_CACHE
from prefect.context import FlowRunContext
from prefect.states import Completed
from pydantic import Field

from pitchrank.errors import KeptBackError
from pitchrank.home import Dataset, Home
from pitchrank.orchestration.artifacts import leave_artifacts
from pitchrank.orchestration.logs import forward_logs
from pitchrank.orchestration.notify import announce, notify_for
from pitchrank.sources.download import OutageError
from pitchrank.steps.outcomes import describe_failure
from pitchrank.steps.run import Run, open_run

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

HomePath = Annotated[
    str | None,
    Field(description="The home folder. Empty: PITCHRANK_HOME, or the user's data folder."),
]
DatasetName = Annotated[Dataset, Field(description="Whose football.")]
Source = Annotated[
    str | None,
    Field(description="An address, folder or file to read results from. Empty: the public feeds."),
]
AsOf = Annotated[
    date | None,
    Field(description="Dates the snapshot, and hides later matches from it. Empty: today."),
]
AcceptChanges = Annotated[bool, Field(description="Let this run through the gates and the guard.")]
TakeOver = Annotated[
    bool, Field(description="Upload even to stores that hold history which this home lacks.")
]
Summary = list[str] | State[Any]
ForceRefit = Annotated[bool, Field(description="Refit even if no match is new.")]
Since = Annotated[date, Field(description="The first day.")]
Until = Annotated[date | None, Field(description="The last day. Empty: as late as can be.")]
Systems = Annotated[list[str] | None, Field(description="The systems' names. Empty: all.")]

HOUR = 3600
STEP_SECONDS = HOUR
RUN_SECONDS = 6 * HOUR
LONG_RUN_SECONDS = 72 * HOUR
GRACE_SECONDS = 600
RETRY_SECONDS = [60, 600]
STDERR = 2

forward_logs()


def step(
    work: Callable[Arguments, Result], seconds: float = STEP_SECONDS, **options: Any
) -> Task[Arguments, Result]:
    """A step as a task. It reads and writes the warehouse, so Prefect must not cache it."""
    return Task(
        work, cache_policy=NO_CACHE, persist_result=False, timeout_seconds=seconds, **options
    )


def ending(run: Run, result: Result) -> Result | State[Result]:
    """What a flow returns. Prefect shows a run that ended with a problem as `Degraded`."""
    if run.health.runs[0].outcome != "degraded":
        return result
    return Completed(name="Degraded", message=" ".join(run.problems()), data=result)


def retrying_downloads() -> dict[str, Any]:
    """A task's options for trying again later, in a deployment's run, for which nobody waits."""

    def may_pass(_task: object, _task_run: object, state: State[Any]) -> bool:
        return isinstance(state.result(raise_on_failure=False), OutageError)

    context = FlowRunContext.get()
    if not (context and context.flow_run and context.flow_run.deployment_id):
        return {}
    return {"retries": 2, "retry_delay_seconds": RETRY_SECONDS, "retry_condition_fn": may_pass}


@contextmanager
def _watchdog() -> Iterator[None]:
    """End the process, and so free the lock, if it is stuck where Prefect's time-out cannot act."""
    context = FlowRunContext.get()
    seconds = context and context.flow and context.flow.timeout_seconds
    if seconds:
        faulthandler.dump_traceback_later(seconds + GRACE_SECONDS, exit=True, file=STDERR)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


@contextmanager
def reported_run(
    flow: str,
    root: str | None,
    dataset: Dataset,
    as_of: date | None = None,
    restoring: Path | None = None,
    keeps_date: bool = False,
) -> Iterator[Run]:
    """A flow's run, whose outcome goes to the webhook and to Prefect's artifacts.

    A restore posts nothing: it may be for practice, with the webhook of the home that it copies.
    """
    home = Home.at(root, dataset)
    try:
        with open_run(home, flow, as_of, restoring, keeps_date) as run, _watchdog():
            yield run
    except Exception as error:
        if not restoring:
            notify_for(home, "failed", describe_failure(error))
        raise
    if run.published:
        leave_artifacts(home, run.run_id)
        if run.settings.announce_rankings and not (restoring or run.is_kept_out):
            announce(home, run.run_id)
    if not restoring and (problems := run.problems()):
        notify_for(home, "degraded", " ".join(problems))
    if run.kept_back:
        raise KeptBackError(" ".join(run.kept_back.values()), run.summary)
