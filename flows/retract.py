from typing import Annotated

from prefect import flow
from pydantic import Field

from pitchrank.orchestration.fan_out import TaskFanOut
from pitchrank.orchestration.wiring import (
    RUN_SECONDS,
    DatasetName,
    HomePath,
    Summary,
    ending,
    reported_run,
    step,
)
from pitchrank.steps.publish import check_and_publish
from pitchrank.steps.restate import restate
from pitchrank.steps.retract import retract_runs
from pitchrank.steps.share import share


@flow(name="retract", timeout_seconds=RUN_SECONDS)
def retract(
    run_ids: Annotated[list[int], Field(description="The runs, as `status` shows them.")],
    reason: Annotated[str, Field(description="Why, for the record.")] = "",
    home: HomePath = None,
    dataset: DatasetName = "men",
) -> Summary:
    """Withdraw bad runs from every ranking, move and score, and publish what is left."""
    with reported_run("retract", home, dataset, keeps_date=True) as run:
        step(retract_runs)(run, run_ids, reason)
        restate(run, TaskFanOut(run.settings.dask_address))
        step(check_and_publish)(run)
        step(share)(run)
    return ending(run, run.summary)
