"""Download, validate and store."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from pitchrank import clock
from pitchrank.errors import RefusedError
from pitchrank.keys import content_key, files_key
from pitchrank.sources import raw
from pitchrank.sources.feeds import Delivery, fetch
from pitchrank.sources.raw import RawFile
from pitchrank.steps.run import Run
from pitchrank.validation.releases import review_releases
from pitchrank.validation.review import review
from pitchrank.warehouse import feeds

logger = logging.getLogger(__name__)

CODE_THAT_JUDGES = ("sources", "validation", "expectations", "registry", "names.py", "sql/feeds")


def download(run: Run, source: str | None) -> Delivery:
    logger.info("Reading the feeds")
    raw.prune(run.home.raw, set(run.db.column("feeds/raw_files_in_use.sql")))
    with _noting_refusal(run):
        return fetch(source, run.home.dataset, run.settings.feeds, run.home.raw)


def store_results(run: Run, delivery: Delivery, accept_changes: bool) -> None:
    """Make the stored matches those of the download, in one transaction, or refuse it."""
    files, now = delivery.results, clock.now()
    if feeds.is_stored(run.db, "results", _inputs_key(run, files), now.date()):
        run.say("Results: nothing new.")
    else:
        logger.info("Validating the results")
        stored = feeds.read_matches(run.db)
        with _noting_refusal(run):
            judged = review(files, run.registry, stored, now=now, accept_changes=accept_changes)
        with run.db.transaction():
            registry = run.registry.with_aliases(judged.learnt)
            feeds.store_results(run.db, run.run_id, judged, registry)
            run.reload()
            key = _inputs_key(run, files)
            feeds.record_download(
                run.db, run.run_id, "results", files, key, judged.quarantine, judged.recheck_on
            )
        counts = judged.changes["kind"].value_counts()
        changes = ", ".join(f"{counts.get(k, 0):,} {k}" for k in ("added", "corrected", "removed"))
        run.say(
            f"Results: {len(judged.matches):,} matches ({changes}), "
            f"{len(judged.fixtures):,} fixtures, {len(judged.quarantine):,} in quarantine."
        )
    run.set_problem("results", None)
    run.health.last_download = now.date().isoformat()


def store_releases(run: Run, delivery: Delivery) -> None:
    """Store FIFA's releases. A bad or missing one is noted, and never stops the ratings."""
    files, now = delivery.fifa, clock.now()
    key = _inputs_key(run, files)
    if not files:
        run.set_problem("fifa tables", None)
    elif not feeds.is_stored(run.db, "fifa", key, now.date()):
        logger.info("Validating FIFA's releases")
        teams = set(run.db.column("feeds/established_teams.sql"))
        judged = review_releases(files, run.registry, now=now, teams=teams)
        # A release that is refused today, for its date say, may be right tomorrow.
        recheck_on = now.date() + timedelta(days=1) if judged.problem else None
        with run.db.transaction():
            feeds.store_releases(run.db, judged)
            feeds.record_download(
                run.db, run.run_id, "fifa", files, key, judged.quarantine, recheck_on
            )
            run.set_problem("fifa tables", judged.problem)
        run.reload()
        run.say(f"FIFA: {judged.rows['release_date'].nunique():,} releases.")
    run.set_problem("fifa download", delivery.fifa_problem)


def store_again(run: Run, feed: str, files: list[RawFile]) -> None:
    """Go back to the files of an earlier download, which has passed the gates once."""
    last_download = run.health.last_download
    if feed == "results":
        store_results(run, Delivery(files, [], None), accept_changes=True)
    else:
        store_releases(run, Delivery([], files, None))
    run.health.last_download = last_download


def _inputs_key(run: Run, files: Sequence[RawFile]) -> str:
    hashes = (f"{file.name} {file.sha256}" for file in files)
    return content_key(files_key(*CODE_THAT_JUDGES), run.registry.fingerprint, *hashes)


@contextmanager
def _noting_refusal(run: Run) -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        run.set_problem("results", f"The last download was refused: {error}")
        raise
