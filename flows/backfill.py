from typing import Annotated

from prefect import flow
from pydantic import Field

from pitchrank.orchestration.fan_out import TaskFanOut
from pitchrank.orchestration.wiring import (
    LONG_RUN_SECONDS,
    DatasetName,
    HomePath,
    Since,
    Summary,
    Systems,
    Until,
    ending,
    reported_run,
    step,
)
from pitchrank.steps.backfill import fill_period
from pitchrank.steps.guard import guard
from pitchrank.steps.publish import check_and_publish
from pitchrank.steps.reconcile import reconcile
from pitchrank.steps.share import share


@flow(name="backfill", timeout_seconds=LONG_RUN_SECONDS)
def backfill(
    since: Since,
    until: Until = None,
    systems: Systems = None,
    exact: Annotated[bool, Field(description="Sample each month in full. Slow.")] = False,
    home: HomePath = None,
    dataset: DatasetName = "men",
) -> Summary:
    """Restate more past months, each blind to later matches, and publish them."""
    with reported_run("backfill", home, dataset, keeps_date=True) as run:
        step(reconcile)(run)
        replays = fill_period(
            run, systems, since, until, exact, TaskFanOut(run.settings.dask_address)
        )
        step(guard)(run, replays, accept_changes=False)
        step(check_and_publish)(run)
        step(share)(run)
    return ending(run, run.summary)
