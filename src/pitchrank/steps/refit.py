"""Sample a Bayesian system, and check its published ratings against the draws."""

import numpy as np
import pandas as pd

from pitchrank.errors import PitchrankError
from pitchrank.rankings import places
from pitchrank.ratings.bayesian import Sampled
from pitchrank.ratings.sequential import SequentialSystem
from pitchrank.sampling import toolchain
from pitchrank.sampling.nuts import Fit
from pitchrank.steps.month_ends import newest_estimate
from pitchrank.steps.replays import Replays
from pitchrank.steps.run import Run
from pitchrank.warehouse import estimates

DISAGREEMENT = 0.4
"""The mean gap between a filter and the sampler, in posterior sd, past which one is wrong."""


def refit(run: Run, name: str, replays: Replays, force: bool) -> None:
    """Sample a system, unless a fit to these very matches has passed."""
    system, past = run.systems_of(Sampled)[name], run.past(run.as_of)
    key = system.estimate_key(past.history)
    previous = estimates.find_posterior(run.db, name, system, key, run.as_of, run.registry)
    problem = None
    if previous and previous.fit_key == key and not force:
        run.say(f"{name}: no new match, so its fit stands.")
    else:
        # If this run dies here, later runs that refit nothing must not look healthy.
        _note(run, name, f"The last {name} fit did not finish. Run again with a refit.")
        try:
            problem = _sample(run, name, system, replays, key)
        except PitchrankError as error:
            if isinstance(system, SequentialSystem):
                shown = "Its ratings are published, with the filter's own intervals"
            else:
                shown = "The previous fit stays" if previous else "It has no earlier fit to publish"
            problem = run.kept_back[name] = f"The {name} fit was kept back. {error} {shown}."
    _note(run, name, problem)


def failed_diagnostics(run: Run, fit: Fit) -> str:
    return (
        f"After {fit.attempts} attempt(s): {fit.failure}. "
        f"Raise the draws or attempts under [sampler] in {run.home.settings.name}."
    )


def _sample(run: Run, name: str, system: Sampled, replays: Replays, key: str) -> str | None:
    """Log a fit, and keep its draws if they may be published. Give any disagreement in words."""
    past = run.past(run.as_of)
    ranked = past.ranked_teams(past.months[-1])
    toolchain.compile_side_by_side(each.program for each in run.systems_of(Sampled).values())
    start = replays.checkpoint(name) if isinstance(system, SequentialSystem) else None
    fit = system.sample(past.history, ranked, run.settings.sampler, start)
    fitted = {
        "run_id": run.run_id,
        "as_of": run.as_of,
        "fit_key": key,
        "last_match_date": past.history.last_match_date,
    }
    if fit.draws is None:
        estimates.record_fit(run.db, name, system, fit, outcome="kept back", **fitted)
        raise PitchrankError(failed_diagnostics(run, fit))
    estimate = newest_estimate(run, name, replays)
    ratings = estimate.teams["rating"][fit.draws.columns]
    gap = _mean_gap(ratings, fit.draws, ranked)
    disagrees = isinstance(system, SequentialSystem) and gap > DISAGREEMENT
    with run.db.transaction():
        fitted |= {"outcome": "disagreed" if disagrees else "passed", "estimate_gap": gap}
        fit_id = estimates.record_fit(run.db, name, system, fit, **fitted)
        if not disagrees:
            draws = places.centred(fit.draws.to_numpy(), ratings.to_numpy())
            frame = pd.DataFrame(draws, columns=ratings.index)
            estimates.keep_posterior(run.db, fit_id, estimate, frame)
    run.summary.append(
        f"{name}: fitted in {fit.seconds:.0f} s, "
        f"R-hat {fit.max_rhat:.3f}, bulk ESS {fit.min_ess:.0f}."
    )
    if not disagrees:
        return None
    return (
        f"The {name} filter and its Stan fit disagree: their ratings are {gap:.2f} posterior sd "
        f"apart on average, and the limit is {DISAGREEMENT}. The filter's ratings and intervals "
        f"are published. Undo any unusual setting under [systems.{name}], or report it."
    )


def _mean_gap(ratings: pd.Series, draws: pd.DataFrame, ranked: list[str]) -> float:
    """Over the ranked teams, or all if none is. A shift of the whole scale does not count."""
    watched = draws.filter(ranked) if ranked else draws
    gaps = watched.mean() - ratings[watched.columns]
    return float(np.mean(abs(gaps - gaps.mean()) / watched.std()))


def _note(run: Run, name: str, problem: str | None) -> None:
    if not run.looks_back:
        run.set_problem(f"fit {name}", problem)
