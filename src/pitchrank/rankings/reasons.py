"""Why each team's rating moved in a month. Teams come by number, and matches by row."""

import numpy as np
from numpy.typing import NDArray

from pitchrank.rankings.places import Columns
from pitchrank.ratings.sequential import Account
from pitchrank.ratings.system import Floats

PARTS = ("own_matches", "other_matches", "time", "squads")
TELLING_MATCHES = 3
LEAST_TELLING_POINTS = 0.5


def changes(account: Account, sides: NDArray[np.intp], earlier: Floats) -> Columns:
    """Each team's move from its `earlier` rating, or from the one that it brought to its debut.

    The move and its parts are worked out apart, so that an output check can compare them. A team
    that neither played nor moved has no row.
    """
    count, teams = len(account.ratings), sides.ravel()
    numbers, first_matches = np.unique(teams, return_index=True)
    start = np.r_[earlier, account.eve.ravel()[first_matches[numbers >= len(earlier)]]]
    own = np.bincount(teams, account.changes.ravel(), count)
    others = {} if account.effects is None else {"other_matches": account.effects.sum(axis=0) - own}
    moves = {
        "matches_played": np.bincount(teams, minlength=count),
        "rating_change": account.ratings - start,
        **dict.fromkeys(PARTS, np.zeros(count)),
        "own_matches": own,
        **others,
        **account.parts,
    }
    moved = np.flatnonzero(np.any(list(moves.values()), axis=0))
    rows = {name: values[moved] for name, values in moves.items()}
    return {"team": moved, "rating": account.ratings[moved], **rows}


def match_ratings(account: Account) -> Columns:
    return {
        "home_rating": account.eve[:, 0],
        "away_rating": account.eve[:, 1],
        "home_change": account.changes[:, 0],
        "away_change": account.changes[:, 1],
        **account.forecasts,
        **({} if account.surprises is None else {"surprise": account.surprises}),
    }


def telling_matches(
    effects: Floats, sides: NDArray[np.intp], match_ids: NDArray[np.int64]
) -> Columns:
    """For each team, the few matches between others that moved it most."""
    sizes = np.abs(effects.T)
    sizes[sides.T, np.arange(len(sides))] = 0
    teams, rows = np.nonzero(sizes >= LEAST_TELLING_POINTS)
    rows = rows[np.lexsort((-sizes[teams, rows], teams))]
    is_among_first = np.arange(len(teams)) - teams.searchsorted(teams) < TELLING_MATCHES
    teams, chosen = teams[is_among_first], rows[is_among_first]
    return {"team": teams, "match_id": match_ids[chosen], "effect": effects[chosen, teams]}
