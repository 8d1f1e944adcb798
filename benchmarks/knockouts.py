"""Fit the constants of forecasts/knockouts.py, and check them on later matches.

Usage: python -m benchmarks.knockouts HOME

HOME has had a run on data/men in PITCHRANK_TEST_DATA. A match's rates are the goals that `goals`
expected on its eve. Each constant is fitted by maximum likelihood to matches before August 2018.
"""

import sys
from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.walk_forward import data_folder
from pitchrank.forecasts import knockouts
from pitchrank.ratings.chances.scorelines import grid, outcomes
from pitchrank.ratings.goals import Goals
from pitchrank.reader import Rankings

SPLIT = "2018-08-01"
KEY = ["match_date", "home_team", "away_team"]
RATES = ["expected_home_goals", "expected_away_goals"]
GOLDEN_GOALS = range(1996, 2005)
NO_EXTRA_TIME = "Copa América"
BOOST = Goals().draw_boost


def finals(matches: pd.DataFrame) -> pd.DataFrame:
    """The matches of final tournaments since 1976 whose scorers the feed has.

    `home_late` and `away_late` count the goals after 90 minutes.
    """
    goals = _read("data/men/goalscorers.csv").dropna(subset="minute")
    late, at_home = goals["minute"] > 90, goals["team"] == goals["home_team"]
    goals = goals.assign(timed=1, home_late=late & at_home, away_late=late & ~at_home)
    counts = goals.groupby(KEY)[["timed", "home_late", "away_late"]].sum()
    found = matches.join(counts, on=KEY).fillna(dict.fromkeys(counts, 0))
    found = found[found["tournament_class"].isin(["world_cup", "continental_final"])]
    found = found.assign(year=found["match_date"].dt.year).query("year >= 1976")
    # A goalless match needs no scorers, so choosing by match would favour draws.
    whole = found["timed"] == found["home_score"] + found["away_score"]
    found = found[whole.groupby([found["tournament"], found["year"]]).transform("mean") > 0.9]

    level = found["home_score"] - found["home_late"] == found["away_score"] - found["away_late"]
    went_on = found["shootout_winner"].notna() | (found["home_late"] + found["away_late"] > 0)
    staged = _read("reference/tournaments/stages.csv").query("stage == 'knockout'")
    is_listed = pd.MultiIndex.from_frame(found[KEY]).isin(pd.MultiIndex.from_frame(staged[KEY]))
    from_end = found.groupby(["tournament", "year"]).cumcount(ascending=False)
    in_world_cup = (found["tournament_class"] == "world_cup") & (found["year"] >= 1986)
    return found.assign(
        is_knockout=is_listed | (in_world_cup & (from_end < 16)), was_level=level & went_on
    )


def _read(path: str) -> pd.DataFrame:
    rows = pd.read_csv(data_folder() / path, parse_dates=["date"])
    return rows.rename(columns={"date": "match_date"})


def fit(names: str, count: int, chances: Callable[..., np.ndarray], start: list[float]) -> None:
    found = minimize(lambda x: -np.log(chances(*x)).sum(), start)
    errors = np.sqrt(np.diag(found.hess_inv))
    for name, value, error in zip(names.split(), found.x, errors, strict=True):
        print(f"| {name} | {value:.2f} ± {error:.2f} | {getattr(knockouts, name)} | {count} |")


def main() -> None:
    matches = Rankings(sys.argv[1]).sql(
        "select matches.*, expected_home_goals, expected_away_goals from matches "
        "join match_ratings using (match_date, home_team, away_team) "
        "where system = 'goals' order by match_date"
    )
    known = finals(matches)
    early = known[known["match_date"] < SPLIT]
    ties = early[early["is_knockout"]]
    extra = early[early["was_level"] & ~early["year"].isin(GOLDEN_GOALS)]
    extra = extra[extra["tournament"] != NO_EXTRA_TIME]
    shootouts = matches[matches["shootout_winner"].notna() & (matches["match_date"] < SPLIT)]

    def after_90(caution: float) -> np.ndarray:
        boost = np.full(len(ties), caution * BOOST)
        level = outcomes(*ties[RATES].to_numpy().T, boost)["p_draw"]
        return np.where(ties["was_level"], level, 1 - level)

    def in_extra_time(share: float, boost: float) -> np.ndarray:
        rows = extra[[*RATES, "home_late", "away_late"]].itertuples(index=False)
        share, boost = abs(share), abs(boost)
        return np.array([grid(share * a, share * b, boost)[int(x), int(y)] for a, b, x, y in rows])

    def on_penalties(slope: float) -> np.ndarray:
        lead = np.log(shootouts[RATES[0]] / shootouts[RATES[1]]).to_numpy()
        won = shootouts["shootout_winner"] == shootouts["home_team"]
        return expit(slope * np.where(won, lead, -lead))

    print("| Constant | Fitted | In use | Matches |\n|---|---|---|---|")
    fit("CAUTION", len(ties), after_90, [1.2])
    fit("EXTRA_TIME_SHARE EXTRA_TIME_DRAW_BOOST", len(extra), in_extra_time, [0.3, 1.2])
    fit("SHOOTOUT_SLOPE", len(shootouts), on_penalties, [0.1])

    later = known[known["is_knockout"] & (known["match_date"] >= SPLIT)]
    later = later[later["tournament"] != NO_EXTRA_TIME]
    said = knockouts.chances(*later[RATES].to_numpy().T, np.full(len(later), BOOST))
    print(f"\n| In {len(later)} later knock-out matches | Forecast | Happened |\n|---|---|---|")
    for name, happened in (
        ("p_extra_time", later["was_level"]),
        ("p_penalties", later["shootout_winner"].notna()),
    ):
        print(f"| {name} | {said[name].mean():.1%} | {happened.mean():.1%} |")


if __name__ == "__main__":
    main()
