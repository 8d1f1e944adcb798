"""Recognise the other dataset's matches among a download's new ones, by who beats whom.

Canada and China are far stronger among the women, and Croatia and Iran among the men. Each new
match is scored by how much likelier its margin is if the teams' strengths are the other dataset's.
`python -m benchmarks.datasets` makes the table of strengths, and measures the errors.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
import pandas as pd

from pitchrank.registry import Registry
from pitchrank.registry.tournaments import OTHER_DATASET
from pitchrank.resources import PACKAGE
from pitchrank.sources.tables import by_value
from pitchrank.validation.gates import EXAMPLES, SEPARATE, Tripped
from pitchrank.validation.matches import PAIR, SIDES, in_words, with_pair

USUAL_STRENGTHS = PACKAGE / "validation" / "strengths.csv"
# A margin is the difference of the square roots of the two scores, which tames a rout.
HOME_MARGIN = 0.2
MARGIN_VARIANCE = 0.45
STRENGTH_VARIANCE = 0.3
HALF_LIFE_YEARS = 4
# Evidence is the log of a likelihood ratio. The limit is odds of about three million to one.
MOST_EVIDENCE = 15
MOST_FROM_ONE_MATCH = 3
# The other dataset's matches may come in a block, or mixed with the dataset's own.
FOREIGN_SHARES = (1, 0.4)
# The remainder of a World Cup's year, divided by four.
WORLD_CUP_YEAR = {"men": 2, "women": 3}
YEAR = pd.Timedelta(days=365)
YEARS_JUDGED = 10


def foreign_matches(
    previous: pd.DataFrame, matches: pd.DataFrame, added: pd.DataFrame, registry: Registry
) -> Iterator[Tripped]:
    """Judge the `added` matches by the `previous` ones, or a first download by its own past."""
    last = matches["match_date"].max()
    if previous.empty:
        is_new = matches["match_date"] > last - YEAR
        previous, added = matches[~is_new], matches[is_new]
    added = added[added["match_date"] > last - YEARS_JUDGED * YEAR]
    if len(added) * MOST_FROM_ONE_MATCH <= MOST_EVIDENCE:
        return
    evidence, run = most_foreign(previous, added, registry)
    if evidence > MOST_EVIDENCE:
        own, other = registry.dataset, OTHER_DATASET[registry.dataset]
        yield Tripped(
            f"it seems to hold {other}'s results, and this dataset is the {own}'s: {len(run):,} "
            f"new matches, from {run['match_date'].min():%F} to {run['match_date'].max():%F}, "
            f"fit the {other}'s teams far better",
            [in_words(row) for _, row in run.nlargest(EXAMPLES, "evidence").iterrows()],
            SEPARATE,
        )


def most_foreign(
    known: pd.DataFrame, new: pd.DataFrame, registry: Registry
) -> tuple[float, pd.DataFrame]:
    """The run of `new` matches, by date or by tournament, with most evidence of being foreign."""
    new = new.assign(evidence=_evidence(known, new, registry))
    runs = []
    for order in (["match_date"], ["tournament", "match_date"]):
        rows = new.sort_values(order, kind="stable")
        for share in FOREIGN_SHARES:
            totals = np.log1p(share * np.expm1(np.r_[0, rows["evidence"]])).cumsum()
            gains = totals - np.minimum.accumulate(totals)
            end = gains.argmax()
            runs.append((float(gains[end]), rows[totals[: end + 1].argmin() : end]))
    return max(runs, key=lambda run: run[0])


def _evidence(known: pd.DataFrame, new: pd.DataFrame, registry: Registry) -> np.ndarray:
    own, other = registry.dataset, OTHER_DATASET[registry.dataset]
    teams = pd.Index(pd.concat(rows[side] for rows in (known, new) for side in SIDES).unique())
    usual = _usual_strengths().reindex(teams)
    strength, covariance = fit_strengths(known, usual[own].fillna(0), new["match_date"].median())
    home, away = (teams.get_indexer(new[side]) for side in SIDES)
    error = _margins(new) - strength[home] + strength[away]
    variance = covariance[home, home] + covariance[away, away] - 2 * covariance[home, away]
    gap = (usual[other] - usual[own]).to_numpy()
    shift = gap[home] - gap[away]
    evidence = shift * (error - shift / 2) / (MARGIN_VARIANCE + variance)
    # Past a home and an away match, two teams' meetings only repeat one misjudgement of them.
    meetings = with_pair(new).groupby(PAIR)["match_date"].transform("size").to_numpy()
    evidence = evidence.clip(-MOST_FROM_ONE_MATCH, MOST_FROM_ONE_MATCH) * np.minimum(
        1, 2 / meetings
    )

    classes = by_value(new["tournament"], registry.tournaments.classify)
    is_out_of_turn = (classes == "world_cup") & (
        new["match_date"].dt.year % 4 == WORLD_CUP_YEAR[other]
    )
    evidence = np.where(is_out_of_turn, MOST_FROM_ONE_MATCH, evidence)
    # A team that is not in the table, such as an invented one, tells nothing.
    return np.where(np.isnan(shift), 0, evidence)


def fit_strengths(
    matches: pd.DataFrame, prior: pd.Series, day: pd.Timestamp
) -> tuple[np.ndarray, np.ndarray]:
    """The strengths around `day` of the teams in `prior`, and their covariance: least squares."""
    size = len(prior)
    home, away = (prior.index.get_indexer(matches[side]) for side in SIDES)
    years = ((matches["match_date"] - day).abs() / YEAR).to_numpy()
    weights = 0.5 ** (years / HALF_LIFE_YEARS) / MARGIN_VARIANCE
    met = np.bincount(home * size + away, weights, size * size).reshape(size, size)
    met = met + met.T
    covariance = np.linalg.inv(np.diag(met.sum(axis=1) + 1 / STRENGTH_VARIANCE) - met)
    margins = weights * _margins(matches)
    pulls = np.bincount(home, margins, size) - np.bincount(away, margins, size)
    return covariance @ (pulls + prior.to_numpy() / STRENGTH_VARIANCE), covariance


def _margins(matches: pd.DataFrame) -> np.ndarray:
    # Adding 3/8 gives a Poisson count's square root a steady variance (Anscombe's transform).
    home, away = (np.sqrt(matches[f"{side}_score"] + 3 / 8) for side in ("home", "away"))
    return np.asarray(home - away - HOME_MARGIN * ~matches["neutral"])


@cache
def _usual_strengths() -> pd.DataFrame:
    return pd.read_csv(USUAL_STRENGTHS, index_col="team")
