from prefect import flow

from pitchrank.orchestration.fan_out import TaskFanOut
from pitchrank.orchestration.wiring import (
    RUN_SECONDS,
    AcceptChanges,
    AsOf,
    DatasetName,
    HomePath,
    Summary,
    TakeOver,
    ending,
    reported_run,
    step,
)
from pitchrank.steps.guard import guard
from pitchrank.steps.publish import check_and_publish
from pitchrank.steps.reconcile import reconcile
from pitchrank.steps.restate import restate
from pitchrank.steps.share import share
from pitchrank.steps.snapshot import take_snapshots


@flow(name="publish", timeout_seconds=RUN_SECONDS)
def publish(
    home: HomePath = None,
    dataset: DatasetName = "men",
    as_of: AsOf = None,
    accept_changes: AcceptChanges = False,
    take_over: TakeOver = False,
) -> Summary:
    """Snapshot each system, check the outputs, and publish the database and the report."""
    with reported_run("publish", home, dataset, as_of) as run:
        step(reconcile)(run)
        replays = restate(run, TaskFanOut(run.settings.dask_address))
        step(guard)(run, replays, accept_changes)
        step(take_snapshots)(run, replays)
        step(check_and_publish)(run)
        step(share)(run, take_over)
    return ending(run, run.summary)
