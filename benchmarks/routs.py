"""What routs do to the ratings of `goals`, and whether its expected goals are real goals' size.

Usage: python -m benchmarks.routs [FIRST_DAY LAST_DAY]

Each match is judged from its eve. Awarded ones are left out.
"""

import sys
from datetime import date

import numpy as np
import pandas as pd

from benchmarks.walk_forward import REPORTING, data_folder
from pitchrank.ratings import catalogue
from pitchrank.ratings.history import SIDES, History
from pitchrank.ratings.sequential import Account
from tests.ratings.histories import real_history

SINCE = date(2006, 1, 1)
ROUT_MARGIN = 5
MANY_GOALS = 6
BANDS = [0, 0.3, 1, 2, 3, 4, 6, np.inf]


def sides(history: History, accounts: list[Account]) -> pd.DataFrame:
    """A row for each side of each match. The `accounts` are those of the history's last months."""
    changes = np.vstack([account.changes for account in accounts])
    matches = history.matches.tail(len(changes))
    return pd.concat(
        pd.DataFrame(
            {
                "scored": matches[f"{us}_score"],
                "conceded": matches[f"{them}_score"],
                "expected": np.hstack([a.forecasts[f"expected_{us}_goals"] for a in accounts]),
                "change": change,
            }
        )[~matches["awarded"]]
        for us, them, change in zip(SIDES, reversed(SIDES), changes.T, strict=True)
    )


def rout_changes(played: pd.DataFrame) -> pd.Series:
    return played.loc[played["scored"] - played["conceded"] >= ROUT_MARGIN, "change"]


def favourites_change(played: pd.DataFrame) -> float:
    return played.loc[played["expected"] >= MANY_GOALS, "change"].mean()


def goals_by_band(played: pd.DataFrame) -> pd.DataFrame:
    bands = played.groupby(pd.cut(played["expected"], BANDS), observed=True)
    return bands[["expected", "scored"]].mean().assign(sides=bands.size())


def main(first: date = SINCE, last: date = REPORTING[1]) -> None:
    for dataset in ("men", "women"):
        history = real_history(data_folder(), dataset)[0].through(last)
        months = catalogue.systems(dataset)["goals"].replay(history)
        played = sides(history, [each.account() for each in months if each.month >= first])
        routs = rout_changes(played)
        print(
            f"{dataset}: of {len(routs):,} wins by {ROUT_MARGIN} or more, {(routs < -10).sum()} "
            f"cost over 10 points, and the worst {-routs.min():.1f}. Sides expected to score "
            f"{MANY_GOALS} or more move by {favourites_change(played):+.1f} a match."
        )
        print(goals_by_band(played).round(2), end="\n\n", flush=True)


if __name__ == "__main__":
    main(*map(date.fromisoformat, sys.argv[1:]))
