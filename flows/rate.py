from prefect import flow

from pitchrank.orchestration.fan_out import TaskFanOut
from pitchrank.orchestration.wiring import (
    RUN_SECONDS,
    AcceptChanges,
    AsOf,
    DatasetName,
    HomePath,
    Summary,
    ending,
    reported_run,
    step,
)
from pitchrank.steps.guard import guard
from pitchrank.steps.reconcile import reconcile
from pitchrank.steps.restate import restate


@flow(name="rate", timeout_seconds=RUN_SECONDS)
def rate(
    home: HomePath = None,
    dataset: DatasetName = "men",
    as_of: AsOf = None,
    accept_changes: AcceptChanges = False,
) -> Summary:
    """Rate the new matches, and redo the months that a change reaches. Nothing is published."""
    with reported_run("rate", home, dataset, as_of) as run:
        step(reconcile)(run)
        replays = restate(run, TaskFanOut(run.settings.dask_address))
        step(guard)(run, replays, accept_changes)
    return ending(run, run.summary)
