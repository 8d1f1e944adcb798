"""Put each system's table on the run's date on record, and record what it forecasts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from pitchrank.forecasts import ledger
from pitchrank.keys import content_key
from pitchrank.rankings.past import Past
from pitchrank.rankings.tables import snapshot_table
from pitchrank.ratings.bayesian import Sampled
from pitchrank.ratings.sequential import SequentialSystem
from pitchrank.ratings.system import Estimate, RatingSystem
from pitchrank.steps.month_ends import newest_estimate
from pitchrank.steps.run import Run
from pitchrank.warehouse import estimates, snapshots
from pitchrank.warehouse.estimates import Posterior
from pitchrank.warehouse.snapshots import Snapshot


@dataclass(frozen=True)
class Ratings:
    """A system's ratings as they stand. The estimate is worked out only if something is new."""

    estimate_key: str
    estimate: Callable[[], Estimate]
    past: Past
    posterior: Posterior | None = None


def take_snapshots(run: Run) -> None:
    """Add a snapshot if the ratings, the ranked teams, FIFA's release or the month is new."""
    db, looks_back = run.db, run.looks_back
    rated = {
        name: ratings
        for name, system in run.systems.items()
        if (ratings := _ratings(run, name, system))
    }
    in_force = {
        name: (current.estimate_key, current.settings_key)
        for name, current in estimates.current(db, run.systems).items()
    }
    with db.transaction():
        for name, ratings in rated.items():
            if run.systems[name].is_ranked:
                _snapshot(run, name, ratings, "backfill" if looks_back else "published")
            keys = (ratings.estimate_key, run.settings_key(name))
            if not looks_back and in_force.get(name) != keys:
                _make_current(run, name, ratings)
        # A run for a past date knows what has happened since, so it forecasts nothing.
        if run.as_of >= run.started_on:
            fixtures = run.past(run.as_of).fixtures
            ledger.add_forecasters(db, run.run_id, run.systems, run.registry, fixtures)
            ledger.forecast_pending(db, run.run_id, run.systems, run.registry)


def _ratings(run: Run, name: str, system: RatingSystem) -> Ratings | None:
    past = run.past(run.as_of)
    if not system.can_estimate(past.history):
        return None
    estimate_key = system.estimate_key(past.history)
    estimate = cache(partial(newest_estimate, run, name, system, past))
    if not isinstance(system, Sampled):
        return Ratings(estimate_key, estimate, past)
    fit_key = system.fit_key(past.history)
    fit = estimates.find_posterior(run.db, name, system, fit_key, run.as_of, run.registry)
    is_fresh = fit is not None and fit.fit_key == fit_key
    if isinstance(system, SequentialSystem):
        return Ratings(estimate_key, estimate, past, fit if is_fresh else None)
    # Between refits an older fit stands in for today, but never for a date in the past.
    if fit is None or (run.looks_back and not is_fresh):
        return None
    seen = past.history.through(fit.last_match_date)
    if seen.matches.empty:
        return None
    key = content_key(estimates.encode(fit.estimate))
    its_past = past if is_fresh else Past(seen, run.as_of, past.spells)
    return Ratings(key, lambda: fit.estimate, its_past, fit)


def _snapshot(run: Run, name: str, ratings: Ratings, kind: snapshots.Kind) -> None:
    past, fit = ratings.past, ratings.posterior
    standing = past.standing
    release = run.past(run.as_of).history.releases["release_date"].max()
    fit_id = fit.fit_id if fit else None
    snapshot = Snapshot(
        run.run_id,
        name,
        run.as_of,
        kind,
        "nuts" if fit else run.systems[name].method,
        past.history.last_match_date,
        content_key(ratings.estimate_key, standing.key, str([release, fit_id])),
        fit_id,
    )
    if not snapshots.exists(run.db, snapshot):
        draws = fit.draws if fit else None
        tables = snapshot_table(ratings.estimate(), draws, standing, past.schedule.teams)
        snapshots.add(run.db, snapshot, *tables)


def _make_current(run: Run, name: str, ratings: Ratings) -> None:
    estimates.save(run.db, ratings.estimate_key, ratings.estimate())
    run.db.run(
        "estimates/make_current.sql",
        run_id=run.run_id,
        settings_key=run.settings_key(name),
        system=name,
        model=run.systems[name].model,
        estimate_key=ratings.estimate_key,
        last_match_date=ratings.past.history.last_match_date,
    )
