from typing import Annotated

from prefect import flow
from pydantic import Field

from pitchrank.flows import refit as refitting
from pitchrank.flows.ingest import ingest
from pitchrank.flows.publish import publish
from pitchrank.flows.rate import rate
from pitchrank.orchestration.crashes import after_crash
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
    joined_run,
)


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
    with joined_run("weekly", home, dataset, as_of) as run:
        ingest(home, dataset, source, accept_changes)
        rate(home, dataset, as_of, accept_changes)
        if refit:
            refitting.refit(home, dataset, as_of, force_refit)
        publish(home, dataset, as_of)
    return ending(run, run.summary)
