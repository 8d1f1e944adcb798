"""Withdraw runs: on request, or because a wrong clock dated them in the future."""

from collections.abc import Sequence
from datetime import timedelta

from pitchrank import clock
from pitchrank.errors import PitchrankError
from pitchrank.sources import raw
from pitchrank.steps import ingest
from pitchrank.steps.run import Run

LEEWAY = timedelta(days=1)


def retract_runs(run: Run, run_ids: Sequence[int], reason: str) -> None:
    """Withdraw their snapshots, fits and forecasts, and their download if it is still stored."""
    made = {row.pop("run_id"): row for row in run.db.rows("runs/made.sql", run_id=run.run_id)}
    retracted = run.db.column("runs/retracted.sql")
    for run_id in run_ids:
        if run_id not in made and run_id not in retracted:
            raise PitchrankError(f"There is no run {run_id}. `pitchrank status` lists the runs.")
        if run_id in made and not any(v for k, v in made[run_id].items() if k != "as_of"):
            raise PitchrankError(
                f"Run {run_id} stored and published nothing new, so it has nothing to withdraw. "
                "`pitchrank status` shows what each run did."
            )
    if not any(row["has_estimates"] for run_id, row in made.items() if run_id not in run_ids):
        raise PitchrankError(
            "That would leave no ranking at all. Mend the cause and run again first, and then "
            "retract the bad run."
        )
    with run.db.transaction():
        for run_id in run_ids:
            _withdraw(run, run_id, reason)
    for run_id in run_ids:
        if run_id in made:
            run.say(f"Run {run_id} is retracted, with {made[run_id]['snapshot_count']} snapshots.")
        else:
            run.say(f"Run {run_id} was already retracted.")
    _roll_back_downloads(run)


def set_aside_future(run: Run) -> None:
    """Withdraw the runs that are dated after tomorrow, which would hold the ranking until then."""
    limit = clock.today() + LEEWAY
    ahead = [row for row in run.db.rows("runs/made.sql", run_id=run.run_id) if row["as_of"] > limit]
    if ahead and run.history.last_match_date > limit:
        raise PitchrankError(
            f"The clock says {clock.today()}, but there are runs and matches from later. "
            "Set the clock right, and run again."
        )
    for row in ahead:
        reason = f"It is dated {row['as_of']}, by a clock that was ahead."
        _withdraw(run, row["run_id"], reason)
        run.say(
            f"Run {row['run_id']} and its {row['snapshot_count']} snapshots are set aside. {reason}"
        )


def _withdraw(run: Run, run_id: int, reason: str) -> None:
    run.db.run("runs/retract.sql", run_id=run_id, retracted_by=run.run_id, reason=reason)


def _roll_back_downloads(run: Run) -> None:
    """The restated history follows the stored feeds, so a bad download must go too."""
    rows = run.db.rows("feeds/last_good_download.sql")
    for feed in sorted({row["feed"] for row in rows}, reverse=True):
        kept = [
            raw.find(run.home.raw, row["file"], row["origin"], row["sha256"])
            for row in rows
            if row["feed"] == feed
        ]
        if all(kept):
            ingest.store_again(run, feed, list(filter(None, kept)))
        else:
            run.say(
                f"The {feed} files from before it are gone, so the restated history keeps its "
                "download until the next run."
            )
