"""The strengths on a past day, replayed from the published matches. This is the slow way in."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import numpy as np

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.forecasts.predictor import Predictor
from pitchrank.home import Home
from pitchrank.months import shifted
from pitchrank.rankings.places import SNAPSHOT_DRAWS, NormalDraws
from pitchrank.ratings.goals import Goals
from pitchrank.ratings.history import History
from pitchrank.ratings.sequential import Schedule
from pitchrank.tournaments.strengths import SYSTEM, Strengths
from pitchrank.warehouse.checkpoints import Checkpoints


def strengths_on(db: Database, home: Home, teams: Sequence[str], day: date) -> Strengths:
    """Blind to all that came after the day. A run's checkpoint is used if one still holds."""
    tables = ("forecasting/history.sql", "feeds/releases.sql", "feeds/squad_values.sql")
    history = History(*map(db.frame, tables)).through(day)
    if history.matches.empty:
        raise PitchrankError(f"No match was played by {day}. Choose a later date.")
    newest = Predictor.published(db, SYSTEM)
    system = Goals.model_validate(vars(newest.settings))
    months = list(Schedule.of(history.matches).months)
    keys = system.estimate_keys(history, [shifted(month, 1) for month in months])
    checkpoints = Checkpoints(home.checkpoints / SYSTEM, dict(zip(months, keys, strict=True)))
    try:
        start = checkpoints.before(months[-1])
    except OSError:  # a run has just pruned it, or the home is not ours to read
        start = None
    [last] = deque(system.replay(history, start), maxlen=1)
    estimate = last.estimate()

    rows = estimate.teams.index.get_indexer(teams)
    known, errors = rows[rows >= 0], np.zeros((len(teams), SNAPSHOT_DRAWS))
    if estimate.covariance is not None and len(known):
        source = NormalDraws(len(known), SNAPSHOT_DRAWS)
        covariance = estimate.covariance[known][:, known]
        errors[rows >= 0] = source(np.arange(len(known)), np.zeros(len(known)), covariance).T
    then = replace(
        newest,
        parameters=estimate.parameters,
        teams=list(estimate.teams.index),
        columns={name: values.to_numpy() for name, values in estimate.teams.items()},
        last_match_date=history.last_match_date,
    )
    return Strengths(then, errors)
