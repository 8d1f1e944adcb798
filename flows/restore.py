from typing import Annotated

from prefect import flow
from pydantic import Field

from pitchrank.home import Home
from pitchrank.orchestration.fan_out import TaskFanOut
from pitchrank.orchestration.wiring import (
    RUN_SECONDS,
    DatasetName,
    HomePath,
    Summary,
    TakeOver,
    ending,
    reported_run,
    step,
)
from pitchrank.steps.publish import check_and_publish
from pitchrank.steps.reconcile import reconcile
from pitchrank.steps.restate import restate
from pitchrank.steps.share import share
from pitchrank.warehouse import backups


@flow(name="restore", timeout_seconds=RUN_SECONDS)
def restore(
    backup: Annotated[str, Field(description="A backup's name or folder, or `latest`.")],
    home: HomePath = None,
    dataset: DatasetName = "men",
    take_over: TakeOver = False,
) -> Summary:
    """Put back a backup, with its settings and edits, and publish it in the home."""
    found = backups.find(Home.at(home, dataset), backup)
    with reported_run("restore", home, dataset, restoring=found, keeps_date=True) as run:
        run.say(f"Restored {backups.describe(found)}.")
        if run.home.replaced.exists():
            run.say(f"What it replaced is in {run.home.replaced}.")
        step(reconcile)(run)
        restate(run, TaskFanOut(run.settings.dask_address))
        step(check_and_publish)(run)
        step(share)(run, take_over, sending=take_over)
    return ending(run, run.summary)
