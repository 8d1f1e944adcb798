from typing import Annotated

from prefect import flow
from pydantic import Field

from pitchrank.flows.ingest import take_in
from pitchrank.flows.refit import sample_systems
from pitchrank.orchestration.crashes import after_crash
from pitchrank.orchestration.fan_out import TaskFanOut
from pitchrank.orchestration.missed import superseded
from pitchrank.orchestration.wiring import (
    RUN_SECONDS,
    AcceptChanges,
    AsOf,
    DatasetName,
    ForceRefit,
    HomePath,
    Source,
    Summary,
    ending,
    reported_run,
    step,
)
from pitchrank.steps.guard import guard
from pitchrank.steps.publish import check_and_publish
from pitchrank.steps.restate import restate
from pitchrank.steps.share import share
from pitchrank.steps.snapshot import take_snapshots


@flow(name="weekly", timeout_seconds=RUN_SECONDS, on_crashed=[after_crash])
def weekly(
    home: HomePath = None,
    dataset: DatasetName = "men",
    source: Source = None,
    as_of: AsOf = None,
    refit: Annotated[bool, Field(description="Sample the Bayesian systems in Stan.")] = True,
    force_refit: ForceRefit = False,
    accept_changes: AcceptChanges = False,
) -> Summary:
    """Download, validate, store, rate, snapshot, check and publish."""
    if skipped := superseded():
        return skipped
    with reported_run("weekly", home, dataset, as_of) as run:
        take_in(run, source, accept_changes)
        replays = restate(run, TaskFanOut(run.settings.dask_address), will_refit=refit)
        step(guard)(run, replays, accept_changes)
        if refit:
            sample_systems(run, replays, force_refit)
        step(take_snapshots)(run, replays)
        step(check_and_publish)(run)
        step(share)(run)
    return ending(run, run.summary)
