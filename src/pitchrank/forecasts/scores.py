"""Scores of forecasts. For log loss and the ranked probability score (RPS), lower is better."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pitchrank.forecasts.backtest import MATCH, SCORES
from pitchrank.ratings.system import OUTCOMES

Z_95 = 1.96
CALIBRATION_BINS = 10


def between_members(matches: pd.DataFrame, spells: pd.DataFrame) -> pd.DataFrame:
    """The matches whose sides were both in FIFA on the day, by the registry's `spells`."""
    both = np.ones(len(matches), dtype=bool)
    for side in ("home_team", "away_team"):
        sides = matches[["match_date", side]].assign(row=range(len(matches)))
        joined = sides.merge(spells[spells["member"]], left_on=side, right_on="team")
        day = joined["match_date"]
        outside = (day < joined["start_date"]) | (day > joined["end_date"])
        both &= sides["row"].isin(joined.loc[~outside, "row"]).to_numpy()
    return matches[both]


def match_scores(forecasts: pd.DataFrame) -> pd.DataFrame:
    """Each match's `log_loss` and `rps`."""
    chances, happened = forecasts[OUTCOMES].to_numpy(dtype=float), _happened(forecasts)
    errors = (chances - happened).cumsum(axis=1)[:, :2]
    log_loss = -np.log(np.maximum(chances[happened], np.finfo(float).tiny))
    return pd.DataFrame(
        {"log_loss": log_loss, "rps": (errors**2).mean(axis=1)}, index=forecasts.index
    )


def paired_difference(differences: pd.Series, dates: pd.Series) -> tuple[float, float]:
    """The mean, and its 95% half-width with months as clusters (NaN from a single month)."""
    mean = float(differences.mean())
    by_month = (differences - mean).groupby(dates.dt.to_period("M")).sum()
    if len(by_month) < 2:
        return mean, np.nan
    return mean, Z_95 * float(np.sqrt((by_month**2).sum())) / len(differences)


def summary(forecasts: Mapping[str, pd.DataFrame], baseline: str) -> pd.DataFrame:
    """Score the systems on the matches that they all forecast; a row for each subset and system.

    A difference is the system's score less the baseline's, and its margin the 95% half-width.
    """
    indexed = {name: frame.set_index(MATCH + SCORES) for name, frame in forecasts.items()}
    shared = pd.concat({name: frame[[]] for name, frame in indexed.items()}, axis=1, join="inner")
    common = {name: frame.reindex(shared.index).reset_index() for name, frame in indexed.items()}
    scores = {name: match_scores(frame) for name, frame in common.items()}
    rows = []
    for subset, chosen in _subsets(common[baseline]).items():
        dates = common[baseline].loc[chosen, "match_date"]
        for name, score in scores.items():
            row = {"subset": subset, "system": name, "matches": len(dates)}
            for measure in score:
                gaps = (score[measure] - scores[baseline][measure])[chosen]
                difference, margin = paired_difference(gaps, dates)
                row[measure] = score.loc[chosen, measure].mean()
                row |= {f"{measure}_difference": difference, f"{measure}_margin": margin}
            rows.append(row)
    return pd.DataFrame(rows)


def calibration(forecasts: pd.DataFrame) -> pd.DataFrame:
    """For each outcome and tenth of probability: the mean forecast, and how often it happened."""
    chances = forecasts[OUTCOMES].to_numpy(dtype=float).ravel()
    tenth = np.minimum(np.floor(chances * CALIBRATION_BINS), CALIBRATION_BINS - 1)
    long = pd.DataFrame(
        {
            "outcome": [name.removeprefix("p_") for name in OUTCOMES] * len(forecasts),
            "bin_low": tenth / CALIBRATION_BINS,
            "bin_high": (tenth + 1) / CALIBRATION_BINS,
            "chance": chances,
            "happened": _happened(forecasts).ravel(),
        }
    )
    return long.groupby(["outcome", "bin_low", "bin_high"], as_index=False).agg(
        matches=("chance", "size"), forecast=("chance", "mean"), observed=("happened", "mean")
    )


def _happened(matches: pd.DataFrame) -> NDArray[np.bool_]:
    home, away = (matches[score].to_numpy() for score in SCORES)
    return np.column_stack([home > away, home == away, home < away])


def _subsets(matches: pd.DataFrame) -> dict[str, pd.Series]:
    home, away = matches["home_confederation"], matches["away_confederation"]
    return {
        "all": pd.Series(True, index=matches.index),
        "competitive": matches["tournament_class"] != "friendly",
        "cross_confederation": (home != away) & (home != "") & (away != ""),
    }
