"""Update Elo, and refit the Bayesian systems."""

from datetime import date, timedelta

from pitchrank.errors import PitchrankError
from pitchrank.keys import content_key
from pitchrank.ratings.bayesian import StanSystem
from pitchrank.ratings.elo import Elo
from pitchrank.ratings.system import History, RatingSystem
from pitchrank.resources import code_key
from pitchrank.sampling.nuts import Fit
from pitchrank.steps.run import Run
from pitchrank.warehouse import elo, estimates, snapshots


def through(run: Run, day: date) -> History:
    """What was known at the end of a day."""
    history = run.history.before(day + timedelta(days=1))
    if history.matches.empty:
        raise PitchrankError(f"No match was played by {day}. Choose a later date.")
    return history


def fit_key(system: RatingSystem, history: History) -> str:
    """A hash of the matches, settings and code that an estimate depends on."""
    return content_key(system.fit_key(history), code_key())


def update_elo(run: Run) -> None:
    rule_sets = run.systems_of(Elo)
    elo.forget_others(run.db, rule_sets)
    rated = {
        name: elo.update(run.db, name, rules, run.registry.fingerprint)
        for name, rules in rule_sets.items()
    }
    if any(rated.values()):
        run.say(f"Matches rated: {', '.join(f'{name} {n:,}' for name, n in rated.items())}.")


def refit(run: Run, name: str, force: bool) -> None:
    """Sample a system, unless a fit to these very matches has passed."""
    system = run.systems_of(StanSystem)[name]
    key = fit_key(system, through(run, run.as_of))
    previous = estimates.find_posterior(run.db, name, system, key, run.as_of)
    if previous and previous.fit_key == key and not force:
        run.say(f"{name}: no new match, so its fit stands.")
    else:
        # If this run dies here, later runs that refit nothing must not look healthy.
        _note(run, name, f"The last {name} fit did not finish. Run again with a refit.")
        try:
            _sample(run, name, system, key, previous.warm_start if previous else None)
        except PitchrankError as error:
            shown = "The previous fit stays" if previous else "It has no earlier fit to publish"
            run.kept_back[name] = f"The {name} fit was kept back. {error} {shown}."
    _note(run, name, run.kept_back.get(name))


def failed_diagnostics(run: Run, fit: Fit) -> str:
    return (
        f"After {fit.attempts} attempt(s): {fit.failure}. "
        f"Raise the draws or attempts under [sampler] in {run.home.settings.name}."
    )


def _sample(run: Run, name: str, system: StanSystem, key: str, warm_start: str | None) -> None:
    history = through(run, run.as_of)
    ranked = snapshots.ranked_teams(snapshots.standings(run.db, [run.as_of]))
    fit = system.sample(history, ranked, run.settings.sampler, warm_start)
    estimates.record_fit(
        run.db,
        name,
        system,
        fit,
        run_id=run.run_id,
        as_of=run.as_of,
        fit_key=key,
        last_match_date=history.last_match_date,
    )
    if not fit.estimate:
        raise PitchrankError(failed_diagnostics(run, fit))
    run.summary.append(
        f"{name}: fitted in {fit.seconds:.0f} s, "
        f"R-hat {fit.max_rhat:.3f}, bulk ESS {fit.min_ess:.0f}."
    )


def _note(run: Run, name: str, problem: str | None) -> None:
    if not run.looks_back:
        run.set_problem(f"fit {name}", problem)
