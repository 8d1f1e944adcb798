"""Tell the women's files from the men's, which have the same columns and the same teams."""

from collections.abc import Mapping

import pandas as pd

from pitchrank.registry import Registry
from pitchrank.registry.tournaments import OTHER_DATASET, ForeignTournaments
from pitchrank.sources.raw import RawFile
from pitchrank.sources.tables import refusal

# A few such matches may be a user's own choice, or a name that has come into other use.
MOST_FOREIGN_MATCHES = 30
# Teams that stand far higher in one dataset's ranking than in the other's. Of the pairs of one
# from each list, a dataset's own team leads in at least 67% in every real release.
STRONGER_IN = {
    "men": ["ARG", "CRO", "ECU", "EGY", "IRN", "MAR", "POR", "SEN", "TUN", "TUR", "URU"],
    "women": ["AUS", "CAN", "CHN", "NOR", "NZL", "PRK", "THA", "TPE", "USA", "VIE"],
}
FOREIGN_LEADS = {"men": 0.85, "women": 0.65}
FEWEST_PAIRS = 25


def refuse_foreign_results(file: RawFile, played: pd.DataFrame, registry: Registry) -> None:
    counts = played["tournament"].value_counts()
    foreign = counts[[name in registry.foreign for name in counts.index]]
    if foreign.sum() > MOST_FOREIGN_MATCHES:
        own, other = registry.dataset, OTHER_DATASET[registry.dataset]
        raise refusal(
            file,
            f"it holds {other}'s results, and this dataset is the {own}'s: {foreign.sum():,} "
            f"matches are in {other}'s tournaments, such as {', '.join(foreign.index[:3])}",
            f"Keep the {other}'s results in their own file, and run it with --dataset {other}. "
            f"If those are {own}'s tournaments, list them under [tournaments] in the settings file",
        )


def is_other_datasets(match_counts: Mapping[str, int], dataset: str) -> bool:
    """Whether matches that were once accepted, counted by tournament, are the other dataset's."""
    foreign, own = (
        sum(n for name, n in match_counts.items() if name in ForeignTournaments(of, frozenset()))
        for of in (dataset, OTHER_DATASET[dataset])
    )
    return foreign > max(own, MOST_FOREIGN_MATCHES)


def foreign_releases(rows: pd.DataFrame, registry: Registry) -> pd.Index:
    """The dates of the releases in which the teams stand as in the other dataset's ranking."""
    own, other = (
        rows.loc[rows["fifa_code"].isin(STRONGER_IN[dataset]), ["release_date", "rank"]]
        for dataset in (registry.dataset, OTHER_DATASET[registry.dataset])
    )
    pairs = own.merge(other, on="release_date", suffixes=("_own", "_other"))
    leads = (pairs["rank_other"] < pairs["rank_own"]).groupby(pairs["release_date"])
    is_foreign = (leads.mean() > FOREIGN_LEADS[registry.dataset]) & (leads.size() >= FEWEST_PAIRS)
    return is_foreign.index[is_foreign]
