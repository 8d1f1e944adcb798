"""Withdraw runs: on request, or because a wrong clock dated them in the future."""

from collections.abc import Sequence
from datetime import timedelta

from pitchrank import clock
from pitchrank.errors import MistakeError, PitchrankError
from pitchrank.ratings.sequential import SequentialSystem
from pitchrank.sources import raw
from pitchrank.steps import guard, sources
from pitchrank.steps.reconcile import reconcile
from pitchrank.steps.run import Run

LEEWAY = timedelta(days=1)
WITHDRAWN = ("snapshot_count", "has_estimates", "has_fits", "has_simulations", "has_downloads")


def retract_runs(run: Run, run_ids: Sequence[int], reason: str) -> None:
    """Withdraw their snapshots, fits, forecasts and chances, and go back to the last good data."""
    made = {row.pop("run_id"): row for row in run.db.rows("runs/made.sql", run_id=run.run_id)}
    retracted = run.db.column("runs/retracted.sql")
    for run_id in run_ids:
        if run_id not in made and run_id not in retracted:
            raise MistakeError(f"There is no run {run_id}. `pitchrank status` lists the runs.")
        if run_id in made and made[run_id]["flow"] == "retract":
            raise MistakeError(
                f"Run {run_id} is a retraction, which cannot be undone but by restoring a backup "
                "from before it. `pitchrank run` publishes today's ranking again."
            )
        if run_id in made and not any(made[run_id][what] for what in WITHDRAWN):
            raise MistakeError(
                f"Run {run_id} stored and published nothing new, so it has nothing to withdraw. "
                "`pitchrank status` shows what each run did."
            )
    if not any(row["has_estimates"] for run_id, row in made.items() if run_id not in run_ids):
        raise MistakeError(
            "That would leave no ranking at all. Mend the cause and run again first, and then "
            "retract the bad run."
        )
    with run.db.transaction():
        for run_id in run_ids:
            _withdraw(run, run_id, reason)
        run.db.run("snapshots/redraw.sql")
    for run_id in run_ids:
        if run_id in made:
            run.say(f"Run {run_id} is retracted, with {made[run_id]['snapshot_count']} snapshots.")
        else:
            run.say(f"Run {run_id} was already retracted.")
    sequential = list(run.systems_of(SequentialSystem))
    for later in run.db.column("runs/repeats.sql", run_ids=list(run_ids), sequential=sequential):
        run.say(f"Run {later} published the same ratings again. If they are wrong, retract it too.")
    _roll_back_downloads(run)


def set_aside_future(run: Run) -> None:
    """Withdraw the runs that are dated after tomorrow, which would hold the ranking until then."""
    limit, usual_days = clock.today() + LEEWAY, run.settings.stopped_after_days
    for run_id in sorted(run.db.column("runs/reinstate.sql", day=limit, usual_days=usual_days)):
        run.db.run("snapshots/redraw.sql")
        run.say(f"Run {run_id} is back on record. The clock that set it aside was behind.")
    ahead = [row for row in run.db.rows("runs/made.sql", run_id=run.run_id) if row["as_of"] > limit]
    if ahead and run.history.last_match_date > limit:
        raise PitchrankError(
            f"The clock says {clock.today()}, but there are runs and matches from later. "
            "Set the clock right, and run again."
        )
    for row in ahead:
        reason = f"It is dated {row['as_of']}, by a clock that was ahead."
        _withdraw(run, row["run_id"], reason)
        run.db.run("snapshots/redraw.sql")
        run.say(
            f"Run {row['run_id']} and its {row['snapshot_count']} snapshots are set aside. {reason}"
        )


def _withdraw(run: Run, run_id: int, reason: str) -> None:
    run.db.run("runs/retract.sql", run_id=run_id, retracted_by=run.run_id, reason=reason)


def _roll_back_downloads(run: Run) -> None:
    """The restated history follows the stored feeds, so a bad download must go too."""
    rows, is_whole = run.db.rows("feeds/last_good_download.sql"), True
    withdrawn = set(run.db.column("claims/withdraw.sql"))
    for source in withdrawn:
        run.db.run("delete from feeds where feed = $feed", feed=source + sources.CLAIMS)
    for feed in sorted({row["feed"] for row in rows}, reverse=True):
        kept = [
            raw.find(run.home.raw, row["file"], row["origin"], row["sha256"])
            for row in rows
            if row["feed"] == feed
        ]
        if all(kept):
            sources.store_again(run, feed, list(filter(None, kept)))
        else:
            is_whole = False
            run.say(
                f"The {feed} files from before it are gone, so the restated history keeps its "
                "download until the next run."
            )
    reconcile(run)
    if (rows or withdrawn) and is_whole:
        guard.let_through(run)
    elif rows:
        run.db.run("delete from guarded_matches")  # so the next run is held to the ranking in force
