"""Download, validate and store the feed, FIFA's releases and the squads' values."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from pitchrank import clock
from pitchrank.errors import RefusedError
from pitchrank.keys import code_key, content_key
from pitchrank.sources import raw
from pitchrank.sources.feeds import Delivery, fetch, fetch_tables
from pitchrank.sources.raw import FIFA_RANKINGS, RESULTS, RawFile
from pitchrank.steps.run import Run
from pitchrank.validation.releases import review_releases
from pitchrank.validation.review import review
from pitchrank.validation.squads import review_squads
from pitchrank.warehouse import claims, feeds

logger = logging.getLogger(__name__)


def prune_raw_files(run: Run) -> None:
    raw.prune(run.home.raw, set(run.db.column("feeds/raw_files_in_use.sql")))


def download_feed(run: Run, source: str | None) -> Delivery:
    """Like every download, this leaves the warehouse alone, so that they can run side by side."""
    logger.info("Reading the feed")
    return fetch(source, run.home.dataset, run.settings.feeds, run.home.raw)


def download_tables(run: Run) -> Delivery:
    """FIFA's releases and the squads' values, from their own addresses."""
    return fetch_tables(run.home.dataset, run.settings.feeds, run.home.raw)


def store_feed(run: Run, delivery: Delivery, accept_changes: bool) -> None:
    """Make the feed's claims those of the download, in one transaction, or refuse it."""
    now, files = clock.now(), delivery.results
    [results] = (file for file in files if file.name == RESULTS)
    if not feeds.is_stored(run.db, "results", files_key(run, files), now.date()):
        logger.info("Validating the feed")
        judged = review(
            files,
            run.registry,
            feeds.read_feed_matches(run.db),
            now=now,
            accept_changes=accept_changes,
            is_new=results.sha256 not in run.db.column("feeds/raw_files_in_use.sql"),
        )
        with run.db.transaction():
            claims.store_feed(run.db, judged, run.registry.with_aliases(judged.learnt))
            run.reload()
            key = files_key(run, files)
            feeds.record_download(
                run.db, run.run_id, "results", files, key, judged.quarantine, judged.recheck_on
            )
            _note_scorers(run, "scorers table", judged.scorers_problem)
            notices = claims.add_notices(run.db, run.run_id, judged.notices)
        run.say_notices(notices)
    _note_scorers(run, "scorers download", delivery.scorers_problem)


def _note_scorers(run: Run, topic: str, problem: str | None) -> None:
    run.set_problem(topic, problem and f"{problem} Awarded results stay marked as they were.")


def store_releases(run: Run, delivery: Delivery) -> None:
    """Store FIFA's releases. A bad or missing one is noted, and never stops the ratings."""
    files, now = delivery.fifa, clock.now()
    key = files_key(run, files)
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
    key = files_key(run, files)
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


def files_key(run: Run, files: Sequence[RawFile], *more: str) -> str:
    """A hash of all that the judgement of some files rests on."""
    hashes = (f"{file.name} {file.sha256}" for file in files)
    return content_key(code_key(), run.registry.fingerprint, *hashes, *more)
