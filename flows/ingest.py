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
from pitchrank.steps.ingest import (
    download_feed,
    download_tables,
    prune_raw_files,
    store_releases,
    store_squads,
)
from pitchrank.steps.reconcile import reconcile
from pitchrank.steps.run import Run
from pitchrank.steps.sources import download_claims, take_in_claims, take_in_feed


@flow(name="ingest", timeout_seconds=RUN_SECONDS)
def ingest(
    home: HomePath = None,
    dataset: DatasetName = "men",
    source: Source = None,
    accept_changes: AcceptChanges = False,
) -> Summary:
    """Download from every source, validate, store and reconcile. Nothing is published."""
    with reported_run("ingest", home, dataset) as run:
        take_in(run, source, accept_changes)
    return ending(run, run.summary)


def take_in(run: Run, source: str | None, accept_changes: bool) -> None:
    """Download from every source side by side, store what each claims, and reconcile them."""
    prune_raw_files(run)
    retrying, others = retrying_downloads(), run.settings.sources.of(run.home.dataset)
    downloads = [
        step(download_claims, name=f"download_{other.name}", **retrying).submit(run, other, source)
        for other in others
    ]
    # A folder's FIFA releases and squad values come with its results, and stand or fall with them.
    tables = None if source else step(download_tables).submit(run)
    delivery = None
    if run.settings.sources.feed.enabled:
        feed = step(download_feed, **retrying).submit(run, source)
        delivery = step(take_in_feed)(run, feed.result, accept_changes)
    for other, download in zip(others, downloads, strict=True):
        step(take_in_claims, name=f"take_in_{other.name}")(
            run, other, download.result, accept_changes
        )
    if delivery := tables.result() if tables else delivery:
        step(store_releases)(run, delivery)
        step(store_squads)(run, delivery, accept_changes)
    step(reconcile)(run, has_downloaded=True)
