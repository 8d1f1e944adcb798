"""Ask for past months that runs do not restate by themselves, or for sampled intervals."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import partial

import pandas as pd

from pitchrank.errors import MistakeError
from pitchrank.months import months_between
from pitchrank.rankings import places
from pitchrank.ratings import catalogue
from pitchrank.ratings.bayesian import Sampled
from pitchrank.steps.month_ends import FanOut, fanned_out
from pitchrank.steps.refit import failed_diagnostics
from pitchrank.steps.replays import Replays
from pitchrank.steps.restate import restate
from pitchrank.steps.run import Run
from pitchrank.warehouse import restated


def fill_period(
    run: Run,
    names: Sequence[str] | None,
    since: date,
    until: date | None,
    exact: bool,
    fan_out: FanOut,
) -> Replays:
    """Restate these months, now and in every later run."""
    until = min(until or date.max, run.horizon)
    if since > until:
        raise MistakeError(
            f"There is no month to fill from {since} to {until}. A backfill ends at the newest "
            "published snapshot; give an earlier --from."
        )
    systems = catalogue.chosen(run.ranked_systems, names)
    months = months_between(max(since, run.past(run.horizon).months[0]), until)
    if not months:
        raise MistakeError(f"No match was played by {until}. Choose a later date.")
    for name in systems:
        restated.request(run.db, name, "table", months)
    replays = restate(run, fan_out)
    for name, system in systems.items():
        if exact and isinstance(system, Sampled):
            quick = restated.quick_months(run.db, name)
            count = _sample(run, name, system, [m for m in months if m in quick], fan_out)
            run.say(f"{name}: {count} month(s) sampled.")
        elif f"past {name}" not in run.kept_back:
            run.summary.append(f"{name}: every month is there.")
    return replays


def _sample(run: Run, name: str, system: Sampled, months: Sequence[date], fan_out: FanOut) -> int:
    """Give these months intervals from NUTS, and count those that passed."""
    past, count = run.past(run.horizon), 0
    sharing: dict[str, list[date]] = defaultdict(list)
    for month, key in past.keys(system, months).items():
        sharing[key].append(month)
    jobs = {
        key: partial(
            system.sample,
            past.through(alike[0]),
            sorted({team for month in alike for team in past.ranked_teams(month)}),
            run.settings.sampler,
        )
        for key, alike in sharing.items()
    }
    for key, fit in fanned_out(run, name, system, jobs, fan_out):
        if fit.draws is None:
            last, why = past.last_match_dates[sharing[key][0]], failed_diagnostics(run, fit)
            run.kept_back[f"{name} {last}"] = f"The {name} fit to {last} was kept back. {why}"
        else:
            count += sum(_set_intervals(run, name, month, fit.draws) for month in sharing[key])
    return count


def _set_intervals(run: Run, name: str, month: date, sampled: pd.DataFrame) -> bool:
    """False if the sampler's window leaves out a ranked team, whose rank it then cannot bound."""
    ranked = run.db.frame("restated/ratings.sql", system=name, month=month)
    if ranked.empty or not ranked["team"].isin(sampled.columns).all():
        return False
    draws = places.centred(sampled[ranked["team"]].to_numpy(), ranked["rating"].to_numpy())
    intervals = ranked.assign(**places.drawn_intervals(draws), **places.rank_intervals(draws))
    with run.db.transaction():
        run.db.run("restated/set_intervals.sql", system=name, month=month, sampled=intervals)
    return True
