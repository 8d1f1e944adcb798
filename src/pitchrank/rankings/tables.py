"""One date's table: a system's ratings, ranked, with their intervals."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pitchrank.rankings import places
from pitchrank.rankings.places import Columns, Draws, NormalDraws
from pitchrank.rankings.standings import STATUSES, Standing
from pitchrank.ratings.sequential import Account
from pitchrank.ratings.system import Estimate, Floats

PUBLISHED_COLUMNS = ("rating", "attack", "defence", "inconsistency")


@dataclass(frozen=True)
class Table:
    """One date's ratings of the teams with these numbers, and what is published beside them."""

    numbers: NDArray[np.intp]
    columns: Mapping[str, Floats]
    covariance: Floats | None

    @classmethod
    def from_estimate(cls, estimate: Estimate, teams: pd.Index) -> "Table":
        """A stored estimate may have teams that the feed has since lost. They are left out."""
        numbers = teams.get_indexer(estimate.teams.index)
        columns = {name: estimate.teams[name].to_numpy() for name in estimate.teams}
        return cls(numbers, columns, estimate.covariance).only(numbers >= 0)

    @classmethod
    def from_account(cls, account: Account) -> "Table":
        columns = {**account.columns, "rating": account.ratings}
        return cls(np.arange(len(account.ratings)), columns, account.covariance)

    @property
    def ratings(self) -> Floats:
        return self.columns["rating"]

    def only(self, chosen: NDArray[np.bool_]) -> "Table":
        covariance = (
            None if self.covariance is None else self.covariance[chosen].compress(chosen, axis=1)
        )
        columns = {name: values[chosen] for name, values in self.columns.items()}
        return Table(self.numbers[chosen], columns, covariance)

    def ranked(self, standing: Standing) -> "Table":
        return self.only(standing.is_ranked[self.numbers])

    def draws(self, source: NormalDraws) -> Draws | None:
        if self.covariance is None:
            return None
        return source(self.numbers, self.ratings, self.covariance)


def described(rated: Table, standing: Standing) -> Columns:
    """The columns that every rated team has, ranked or not. `team` is its number."""
    columns: Columns = {
        "team": rated.numbers,
        "confederation": standing.confederation[rated.numbers],
        "match_count": standing.match_count[rated.numbers],
        **{name: rated.columns[name] for name in PUBLISHED_COLUMNS if name in rated.columns},
    }
    if rated.covariance is not None:
        columns |= places.normal_intervals(rated.ratings, rated.covariance.diagonal())
    return columns


def placed(ranked: Table, draws: Draws | None) -> Columns:
    """The columns that only ranked teams have."""
    intervals = {} if draws is None else places.rank_intervals(draws)
    return {"rank": places.ranks(ranked.ratings), **intervals}


def snapshot_table(
    estimate: Estimate, sampled: pd.DataFrame | None, standing: Standing, teams: pd.Index
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for every rated team, and the draws of the ranked ones, a column for each.

    The intervals come from the `sampled` draws if there are any, and else from the covariance.
    """
    rated = Table.from_estimate(estimate, teams[: len(standing.status)])
    ranked = rated.ranked(standing)
    names, ranked_names = teams[rated.numbers], teams[ranked.numbers]
    table = pd.DataFrame(described(rated, standing), names).assign(
        team=names, status=STATUSES[standing.status[rated.numbers]]
    )
    if sampled is not None and ranked_names.isin(sampled.columns).all():
        intervals = pd.DataFrame(places.drawn_intervals(sampled.to_numpy()), sampled.columns)
        table = intervals.reindex(names).combine_first(table)
        draws: Draws | None = sampled[ranked_names].to_numpy()
    else:
        draws = ranked.draws(NormalDraws(len(teams), places.SNAPSHOT_DRAWS))
    table = table.join(pd.DataFrame(placed(ranked, draws), ranked_names))
    drawn = pd.DataFrame() if draws is None else pd.DataFrame(draws, columns=ranked_names)
    return table.reset_index(drop=True), drawn
