"""The filter's inputs and priors as the data of stan/goals.stan, and its draws as ratings."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pitchrank.ratings.goals import priors, scale
from pitchrank.ratings.goals.coordinates import coordinates
from pitchrank.ratings.goals.inputs import Inputs
from pitchrank.ratings.goals.judgements import Judgements
from pitchrank.ratings.goals.replay import judgements
from pitchrank.ratings.sequential import Checkpoint
from pitchrank.ratings.system import Floats
from pitchrank.sampling.cmdstan import Draws
from pitchrank.sampling.nuts import Effort, Problem

Numbers = NDArray[np.intp]

EFFORT = Effort(warmup=100, draws=1400, adapt_delta=0.72, step_size=0.25, depth=4)
PERIOD_ENDS = [0.2, 0.8, 1.8, 3.2, 5, 8, 13]
"""In years before the last month. The oldest period takes the rest of the window."""


def problem(inputs: Inputs, start: Checkpoint | None) -> Problem:
    """Every team is in it, but only the matches of the last `window_years`.

    What drifts is constant within a period. Styles fade so slowly that the window is their period.
    The filter says how many goals count, and what the squads' values add to the strengths.
    """
    prior, settings = inputs.prior, inputs.prior.settings
    judged = judgements(inputs, start)
    age = inputs.years[-1] - inputs.years
    rows = age < settings.window_years
    period = pd.factorize(np.digitize(age[rows], PERIOD_ENDS), sort=True)[0]
    # Those with a confederation come first. The prior links no other team to any.
    linked = prior.anchors(len(prior.traits))
    order = np.argsort(~linked, kind="stable")
    numbers = order.argsort()
    sides, met = _sides(inputs, rows, period, numbers)
    model = {
        "teams": len(order),
        "linked": linked.sum(),
        "confederations": prior.confederations(len(order)),
        "confederation": prior.confederation[order] + 1,
        "traits": prior.traits.shape[1],
        "trait": prior.traits[order],
        "between_teams": prior.between_teams[np.ix_(order, order)],
        "usual_home": priors.HOME,
        "usual_home_sd": priors.HOME_SD,
        **settings.model_dump(include={"openness_sd", "home_sd", "reserve_sd", "rout_knee"}),
        **_periods(inputs, np.bincount(period, inputs.years[rows]) / np.bincount(period)),
        **sides,
        **_scores(inputs, judged, rows, met),
    }
    ratings = partial(_ratings, inputs, numbers, judged.squad_effects)
    return Problem(model | coordinates(model), ["strength_now"], ratings, EFFORT)


def _periods(inputs: Inputs, years: Floats) -> dict[str, Any]:
    """The priors through time, for periods that lie so many years after the first month."""
    settings, shared_years = inputs.prior.settings, np.minimum.outer(years, years)
    return {
        "periods": len(years),
        "between_periods": inputs.prior.memory(abs(years[:, None] - years)),
        "usual_level": priors.LEVEL,
        "level_covariance": priors.LEVEL_SD**2 + settings.scoring_drift**2 * shared_years,
    }


def _sides(
    inputs: Inputs, rows: NDArray[np.bool_], period: Numbers, numbers: Numbers
) -> tuple[dict[str, Any], Numbers]:
    """The distinct sides, and the two sides of each match. `numbers` are the program's teams'."""
    roles = pd.DataFrame(
        {
            "team": numbers[inputs.schedule.sides[rows].T.ravel()] + 1,
            "period": np.tile(period, 2) + 1,
            "at_home": np.r_[inputs.fixtures.hosted[rows], np.zeros_like(period)],
            "reserves": np.tile(inputs.fixtures.reserves[rows].astype(int), 2),
        }
    )
    alike = roles.groupby(list(roles))
    # In order of their matches' count, which takes a fifth off Stan's time: its loops over each
    # side's matches then have lengths that the processor can foresee.
    order = alike.size().to_numpy().argsort(kind="stable")
    sides, met = alike.size().index[order].to_frame(), order.argsort()[alike.ngroup()]
    columns = {column: sides[column].to_numpy() for column in roles.columns}
    return {"sides": len(sides), **columns}, met.reshape(2, -1).T + 1


def _scores(
    inputs: Inputs, judged: Judgements, rows: NDArray[np.bool_], met: Numbers
) -> dict[str, Any]:
    """Two for each match, with the lopsided ones last."""
    lopsided = judged.lopsided[rows].ravel()
    columns: dict[str, NDArray[Any]] = {
        "scorer": met,
        "conceder": met[:, ::-1],
        "goals": judged.goals[rows],
        "edge": np.outer(inputs.venue_edge[rows] + judged.squad_edge[rows], [1, -1]),
        "weight": inputs.weight[rows].repeat(2),
    }
    order = lopsided.argsort(kind="stable")
    return {
        "scores": len(order),
        "plain": (~lopsided).sum(),
        **{name: values.ravel()[order] for name, values in columns.items()},
    }


def _ratings(inputs: Inputs, numbers: Numbers, squad_effects: Floats, draws: Draws) -> pd.DataFrame:
    teams, strengths = inputs.schedule.teams, draws["strength_now"][:, numbers] + squad_effects
    ratings = scale.ratings(strengths, inputs.prior.anchors(len(teams)))
    return pd.DataFrame(ratings, columns=teams)
