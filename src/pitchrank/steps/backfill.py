"""Past month-end snapshots, each from the matches up to its date."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

import pandas as pd

from pitchrank.errors import PitchrankError
from pitchrank.keys import content_key
from pitchrank.ratings.bayesian import StanSystem
from pitchrank.ratings.elo import Elo
from pitchrank.ratings.system import Estimate, History, RatingSystem
from pitchrank.steps import backtest, months, rate
from pitchrank.steps.months import FanOut
from pitchrank.steps.run import Run
from pitchrank.steps.snapshot import complete_elo_history
from pitchrank.warehouse import snapshots
from pitchrank.warehouse.snapshots import Provenance


@dataclass(frozen=True)
class MonthEnd:
    """What one snapshot is made from."""

    history: History
    standing: pd.DataFrame
    fit_key: str
    inputs_key: str


def fill_period(
    run: Run,
    names: Sequence[str] | None,
    since: date,
    until: date | None,
    exact: bool,
    fan_out: FanOut,
) -> None:
    """Fill the months that have no snapshot, and redo backfills whose matches have changed."""
    until = min(until or date.max, snapshots.newest_published(run.db) or run.as_of)
    if since > until:
        raise PitchrankError(
            f"There is no month to fill from {since} to {until}. A backfill ends at the newest "
            "published snapshot; give an earlier --from."
        )
    for name, system in months.choose(run.systems, names).items():
        if isinstance(system, Elo):
            complete_elo_history(run, since)
            run.summary.append(f"{name}: every month is there.")
        else:
            open_ends = snapshots.open_month_ends(run.db, name, since, until)
            count = _fill(run, name, system, open_ends, exact, fan_out)
            run.say(f"{name}: {count} month(s) backfilled, {len(open_ends) - count} left as is.")


def catch_up(run: Run, fan_out: FanOut) -> None:
    """Fill the last months on a first run, and those that runs have missed, and backtest them."""
    this_month = pd.Timestamp(run.as_of).replace(day=1)
    recent = (this_month - pd.DateOffset(months=run.settings.catch_up_months)).date()
    since = min(recent, snapshots.first_published(run.db) or date.max)
    until = (this_month - pd.Timedelta(days=1)).date()
    systems = {name: s for name, s in backtest.with_fifa(run).items() if name not in run.kept_back}
    empty = {
        name: [
            end for end in snapshots.open_month_ends(run.db, name, since, until) if not end.method
        ]
        for name, system in systems.items()
        if name in run.systems and not isinstance(system, Elo)
    }
    if not any(empty.values()):
        return
    first = min(ends[0].month_end for ends in empty.values() if ends).replace(day=1)
    # The snapshots come last, so that an interrupted run leaves months that still need both.
    for name, system in systems.items():
        backtest.walk_forward(run, name, system, first, until, fan_out)
    for name, ends in empty.items():
        count = _fill(run, name, systems[name], ends, False, fan_out)
        run.summary.append(f"{name}: {count} past month(s) backfilled.")


def _fill(
    run: Run,
    name: str,
    system: RatingSystem,
    open_ends: Sequence[snapshots.OpenMonth],
    exact: bool,
    fan_out: FanOut,
) -> int:
    """Snapshot these month-ends, unless one as good is there, and count those that were added."""
    due = _due(run, system, open_ends, exact)
    if exact and isinstance(system, StanSystem):
        return _fill_exactly(run, name, system, due, fan_out)
    quick = months.quick_estimates(run, name, system, [end.history for end in due], fan_out)
    for end, estimate in zip(due, quick, strict=True):
        _add(run, name, "mode", end, estimate)
    return len(due)


def _due(
    run: Run, system: RatingSystem, open_ends: Sequence[snapshots.OpenMonth], exact: bool
) -> list[MonthEnd]:
    standings = snapshots.standings(run.db, [end.month_end for end in open_ends])
    due = []
    for end in open_ends:
        if end.method == "nuts" and not exact:
            continue  # a quick fit never replaces a sampled one
        history = rate.through(run, end.month_end)
        standing = standings[standings["snapshot_date"] == pd.Timestamp(end.month_end)]
        key = rate.fit_key(system, history)
        inputs_key = content_key(key, standing[["team", "status", "confederation"]])
        if end.inputs_key != inputs_key or (exact and end.method != "nuts"):
            due.append(MonthEnd(history, standing, key, inputs_key))
    return due


def _fill_exactly(
    run: Run, name: str, system: StanSystem, due: Sequence[MonthEnd], fan_out: FanOut
) -> int:
    sharing: dict[str, list[MonthEnd]] = defaultdict(list)
    for end in due:
        sharing[end.fit_key].append(end)
    jobs = {
        key: partial(system.sample, ends[0].history, _ever_ranked(ends), run.settings.sampler)
        for key, ends in sharing.items()
    }
    count = 0
    for key, fit in months.fitted(run, name, system, jobs, fan_out):
        if fit.estimate:
            for end in sharing[key]:
                _add(run, name, "nuts", end, fit.estimate)
                count += 1
        else:
            last = sharing[key][0].history.last_match_date
            why = rate.failed_diagnostics(run, fit)
            run.kept_back[f"{name} {last}"] = f"The {name} fit to {last} was kept back. {why}"
    return count


def _ever_ranked(ends: Sequence[MonthEnd]) -> list[str]:
    return sorted({team for end in ends for team in snapshots.ranked_teams(end.standing)})


def _add(run: Run, name: str, method: snapshots.Method, end: MonthEnd, estimate: Estimate) -> None:
    source = Provenance(run.run_id, name, "backfill", method, end.inputs_key)
    with run.db.transaction():
        snapshots.add(run.db, source, end.standing, estimate)
