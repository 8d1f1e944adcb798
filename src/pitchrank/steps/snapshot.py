"""Snapshot each system on the run's date, and record what it forecasts."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from pitchrank.errors import PitchrankError
from pitchrank.keys import content_key
from pitchrank.ratings.bayesian import StanSystem
from pitchrank.ratings.elo import Elo
from pitchrank.ratings.fifa import Fifa
from pitchrank.ratings.system import Estimate, History
from pitchrank.steps import rate
from pitchrank.steps.run import Run
from pitchrank.warehouse import elo, estimates, ledger, snapshots
from pitchrank.warehouse.snapshots import Provenance


@dataclass(frozen=True)
class Ratings:
    """A system's ratings as they stand."""

    system: str
    method: snapshots.Method
    estimate: Estimate
    last_match_date: date
    fit_id: int | None = None


def take_snapshots(run: Run) -> None:
    """Add a snapshot if the ratings, the ranked teams, FIFA's release or the month is new."""
    rate.update_elo(run)
    db, day, history = run.db, run.as_of, rate.through(run, run.as_of)
    kind: snapshots.Kind = "backfill" if run.looks_back else "published"
    current = list(_current_ratings(run, history))
    release = str(history.releases["release_date"].max())
    cuts = {ratings.last_match_date for ratings in current}
    standings = {cut: snapshots.standings(db, [day], cut) for cut in cuts}
    with db.transaction():
        for ratings in current:
            name, estimate, cut = ratings.system, ratings.estimate, ratings.last_match_date
            status = standings[cut].drop(columns="snapshot_date")
            key = content_key(estimate.teams.reset_index(), status, release)
            source = Provenance(run.run_id, name, kind, ratings.method, key, ratings.fit_id)
            if not snapshots.exists(db, source, day):
                snapshots.add(db, source, standings[cut], estimate)
            if kind == "published":
                ledger.add_forecaster(db, run.run_id, name, run.systems[name], estimate, day, cut)
        if kind == "published":
            _record_forecasts(run, history)


def complete_elo_history(run: Run, since: date = date.max) -> None:
    """Give each Elo system the month-end snapshots that it lacks, or that a correction outdated."""
    rate.update_elo(run)
    until = snapshots.newest_published(run.db) or run.as_of
    since = min(since, run.settings.elo_history_from, snapshots.first_stale(run.db) or date.max)
    missing = {
        name: [
            end.month_end
            for end in snapshots.open_month_ends(run.db, name, since, until)
            if end.inputs_key in (None, "stale")
        ]
        for name in run.systems_of(Elo)
    }
    if dates := sorted(set().union(*missing.values())):
        standings = snapshots.standings(run.db, dates)
        for name, month_ends in missing.items():
            source = Provenance(run.run_id, name, "backfill", "elo")
            with run.db.transaction():
                snapshots.add_elo_month_ends(run.db, source, standings, month_ends)


def _current_ratings(run: Run, history: History) -> Iterator[Ratings]:
    for name, system in run.systems.items():
        if isinstance(system, Elo):
            estimate = elo.estimate(run.db, name, system, run.as_of)
            yield Ratings(name, "elo", estimate, history.last_match_date)
        elif isinstance(system, StanSystem):
            key = rate.fit_key(system, history)
            fit = estimates.find_posterior(run.db, name, system, key, run.as_of)
            # An older fit stands in for today, but must not replace a better view of the past.
            if fit and (fit.fit_key == key or not run.looks_back):
                estimate = estimates.renamed(fit.estimate, run.registry)
                yield Ratings(name, "nuts", estimate, fit.last_match_date, fit.fit_id)
        else:
            yield Ratings(name, "mode", system.estimate(history), history.last_match_date)


def _record_forecasts(run: Run, history: History) -> None:
    fifa = Fifa()
    with suppress(PitchrankError):  # with no release, FIFA forecasts nothing
        estimate = fifa.estimate(history)
        ledger.add_forecaster(
            run.db, run.run_id, "fifa", fifa, estimate, run.as_of, history.last_match_date
        )
    ledger.forecast_pending(
        run.db, run.run_id, run.systems | {"fifa": fifa}, run.registry, run.as_of
    )
