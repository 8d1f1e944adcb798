"""Keeping the health up to date: how each run ended, and the state that it left."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta

from filelock import FileLock

from pitchrank.clock import stamp, today
from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.health import Health
from pitchrank.home import Home
from pitchrank.publication import shelf
from pitchrank.report import status
from pitchrank.settings import Settings

DOUBTS_SHOWN = 5
RECENT = timedelta(days=365)


def update_health(
    health: Health, db: Database, home: Home, settings: Settings, systems: Iterable[str]
) -> None:
    """Take the warehouse's problems, freshness, fits and retractions into the health."""
    vanished = db.column("feeds/vanished_members.sql", day=today())
    sources = settings.sources.read(home.dataset)
    health.problems = db.column("runs/problems.sql", in_use=[*systems, *sources])
    health.sources = db.rows("claims/sources.sql", names=sources)
    health.doubts = db.column("claims/doubts.sql", since=today() - RECENT, most=DOUBTS_SHOWN)
    health.disputes = db.rows("listings/recent_disputes.sql", since=today() - RECENT)
    health.problems += [
        f"{team}, a FIFA member, has vanished from the feed. If it has a new name, "
        f"map that to it under [aliases] in {home.settings.name}."
        for team in vanished
    ]
    vars(health).update(db.rows("runs/freshness.sql")[0])
    health.last_download = health.last_download or db.value("runs/last_download.sql")
    health.fits = db.rows("estimates/newest_fits.sql")
    retracted = set(db.column("runs/retracted.sql"))
    for earlier in health.runs:
        earlier.is_retracted = earlier.run_id in retracted
    health.stopped_after_days = settings.stopped_after_days
    health.analyst_files = shelf.analyst_files(home)


def describe_failure(error: BaseException) -> str:
    return str(error) if isinstance(error, PitchrankError) else repr(error)


def note_failure(home: Home, flow: str, asked_at: str, error: Exception) -> None:
    """Tell `status` of a command that failed before its run could open, for want of Prefect say."""
    # A run that holds the lock will give its own outcome.
    with suppress(OSError, PitchrankError), FileLock(home.lock, blocking=False):
        health = Health.read(home)
        if health.runs and health.runs[0].started_at < asked_at:
            record = health.begin(flow, asked_at)
            record.outcome, record.message = "failed", describe_failure(error)
            save(home, health)


def begin(home: Home, flow: str) -> Health:
    """Show a new run as running. Call this with the writer's lock."""
    try:
        health = Health.read(home)
    except PitchrankError:
        health = Health()
    health.begin(flow, stamp())
    save(home, health)
    return health


def save(home: Home, health: Health) -> None:
    """Write the health where `status` and the home's report read it."""
    health.write(home)
    status.refresh(home, health)
