"""The walk-forward backtest: each month is forecast from what was known when it began."""

from collections.abc import Callable
from datetime import date
from itertools import dropwhile

import numpy as np

from pitchrank.rankings.past import Past
from pitchrank.ratings.sequential import PlayedMonth
from pitchrank.ratings.system import OUTCOMES, Estimate, Floats, RatingSystem

SCORES = ["home_score", "away_score"]
MATCH = ["match_date", "home_team", "away_team"]


def months(system: RatingSystem, past: Past, chosen: Callable[[date], bool]) -> list[date]:
    """The chosen months that had matches, and before which the system had something to learn."""
    wanted = filter(chosen, past.schedule.months)
    return list(dropwhile(lambda m: not system.can_estimate(past.history.before(m)), wanted))


def chances(system: RatingSystem, past: Past, month: date, estimate: Estimate) -> Floats:
    """The `OUTCOMES` of each of a month's matches, from the estimate when it began."""
    forecasts = system.forecast(estimate, past.fixtures.iloc[past.schedule.months[month]])
    return np.column_stack([forecasts[name].to_numpy() for name in OUTCOMES])


def eve_chances(played: PlayedMonth) -> Floats:
    """The `OUTCOMES` of each of a month's matches, from the ratings on its eve."""
    forecasts = played.account().forecasts
    return np.column_stack([forecasts[name] for name in OUTCOMES])
