from prefect import flow

from pitchrank.orchestration.wiring import (
    RUN_SECONDS,
    AcceptChanges,
    DatasetName,
    HomePath,
    Source,
    Summary,
    ending,
    reported_run,
    retrying_downloads,
    step,
)
from pitchrank.steps.ingest import download, store_releases, store_results, store_squads
from pitchrank.steps.run import Run


@flow(name="ingest", timeout_seconds=RUN_SECONDS)
def ingest(
    home: HomePath = None,
    dataset: DatasetName = "men",
    source: Source = None,
    accept_changes: AcceptChanges = False,
) -> Summary:
    """Download the feeds, validate them and store them. Nothing is published."""
    with reported_run("ingest", home, dataset) as run:
        take_in(run, source, accept_changes)
    return ending(run, run.summary)


def take_in(run: Run, source: str | None, accept_changes: bool) -> None:
    delivery = step(download, **retrying_downloads())(run, source)
    step(store_results)(run, delivery, accept_changes)
    step(store_releases)(run, delivery)
    step(store_squads)(run, delivery, accept_changes)
