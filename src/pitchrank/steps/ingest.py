"""Download, validate and store."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from pitchrank import clock
from pitchrank.errors import RefusedError
from pitchrank.keys import code_key, content_key
from pitchrank.sources import raw
from pitchrank.sources.feeds import Delivery, fetch, keep_edits
from pitchrank.sources.raw import EDITS, FIFA_RANKINGS, RESULTS, RawFile
from pitchrank.steps.run import Run
from pitchrank.validation.releases import review_releases
from pitchrank.validation.review import Review, review
from pitchrank.validation.squads import review_squads
from pitchrank.warehouse import feeds

logger = logging.getLogger(__name__)


def download(run: Run, source: str | None) -> Delivery:
    logger.info("Reading the feeds")
    raw.prune(run.home.raw, set(run.db.column("feeds/raw_files_in_use.sql")))
    with _noting_refusal(run):
        return fetch(source, run.home.dataset, run.settings.feeds, run.home.raw)


def store_results(run: Run, delivery: Delivery, accept_changes: bool) -> None:
    """Make the stored matches those of the download, as edited, in one transaction, or refuse."""
    now = clock.now()
    # The edits in force are today's, even where the delivery is an earlier run's.
    files = [file for file in delivery.results if file.name != EDITS]
    [results] = (file for file in files if file.name == RESULTS)
    with _noting_refusal(run):
        files += keep_edits(run.home.edits, run.settings.feeds, run.home.raw)
    if feeds.is_stored(run.db, "results", _inputs_key(run, files), now.date()):
        run.say("Results: nothing new.")
    else:
        logger.info("Validating the results")
        with _noting_refusal(run):
            judged = review(
                files,
                run.registry,
                feeds.read_feed_matches(run.db),
                now=now,
                accept_changes=accept_changes,
                stored=feeds.read_edited_matches(run.db),
                is_new=results.sha256 not in run.db.column("feeds/raw_files_in_use.sql"),
            )
        with run.db.transaction():
            registry = run.registry.with_aliases(judged.learnt)
            feeds.store_results(run.db, run.run_id, judged, registry)
            run.reload()
            key = _inputs_key(run, files)
            feeds.record_download(
                run.db, run.run_id, "results", files, key, judged.quarantine, judged.recheck_on
            )
            _note_scorers(run, "scorers table", judged.scorers_problem)
        _summarise(run, judged)
    for message in run.db.column("feeds/edit_notices.sql"):
        run.say(message)
    _note_scorers(run, "scorers download", delivery.scorers_problem)
    run.set_problem("results", None)
    run.health.last_download = now.date().isoformat()


def _summarise(run: Run, judged: Review) -> None:
    counts = judged.changes["kind"].value_counts()
    changes = ", ".join(f"{counts.get(k, 0):,} {k}" for k in ("added", "corrected", "removed"))
    run.say(
        f"Results: {len(judged.matches):,} matches ({changes}), "
        f"{len(judged.fixtures):,} fixtures, {len(judged.quarantine):,} in quarantine."
    )
    run.say_notices(run.db.column("feeds/new_notices.sql", run_id=run.run_id))


def _note_scorers(run: Run, topic: str, problem: str | None) -> None:
    run.set_problem(topic, problem and f"{problem} Awarded results stay marked as they were.")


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
            from_table, is_all = files[0].name == FIFA_RANKINGS, not delivery.fifa_problem
            withdrawn = feeds.store_releases(run.db, judged, from_table, is_all)
            feeds.record_download(
                run.db, run.run_id, "fifa", files, key, judged.quarantine, recheck_on
            )
            run.set_problem("fifa tables", judged.problem)
        run.reload()
        run.say(f"FIFA: {judged.rows['release_date'].nunique():,} releases.")
        if withdrawn:
            run.say(f"FIFA: {withdrawn:,} withdrawn, which only an earlier {FIFA_RANKINGS} had.")
    run.set_problem("fifa download", delivery.fifa_problem)


def store_squads(run: Run, delivery: Delivery, accept_changes: bool) -> None:
    """Store the squads' values. Without good ones, the ratings go on with those that are stored."""
    files, now, problem = delivery.squads, clock.now(), delivery.squads_problem
    key = _inputs_key(run, files)
    if files and not feeds.is_stored(run.db, "squads", key, now.date()):
        logger.info("Validating the squads' values")
        stored = feeds.read_squads(run.db)
        try:
            judged = review_squads(
                files, run.registry, stored[:0] if accept_changes else stored, now
            )
        except RefusedError as error:
            problem = str(error)
        else:
            with run.db.transaction():
                run.db.run("feeds/replace_squad_values.sql", incoming=judged.rows)
                feeds.record_download(
                    run.db, run.run_id, "squads", files, key, judged.quarantine, judged.recheck_on
                )
            run.reload()
            teams, last = judged.rows["team"].nunique(), judged.rows["value_date"].max()
            run.say(f"Squad values: {teams:,} teams, to {last:%F}.")
    run.set_problem("squads", problem and f"{problem} The squad values stay as they were.")


def store_again(run: Run, feed: str, files: list[RawFile]) -> None:
    """Go back to the files of an earlier download, which has passed the gates once."""
    last_download = run.health.last_download
    if feed == "results":
        store_results(run, Delivery(files, [], None), accept_changes=True)
    elif feed == "squads":
        store_squads(run, Delivery([], squads=files), accept_changes=True)
    else:
        store_releases(run, Delivery([], files, None))
    run.health.last_download = last_download


def _inputs_key(run: Run, files: Sequence[RawFile]) -> str:
    hashes = (f"{file.name} {file.sha256}" for file in files)
    return content_key(code_key(), run.registry.fingerprint, *hashes)


@contextmanager
def _noting_refusal(run: Run) -> Iterator[None]:
    try:
        yield
    except RefusedError as error:
        run.set_problem("results", f"The last download was refused: {error}")
        raise
