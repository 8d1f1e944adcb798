"""How well new matches of the other dataset are recognised, and the table of strengths for it.

python -m benchmarks.datasets [table | alarms | power]
"""

import sys
import tempfile
from pathlib import Path

import pandas as pd

from benchmarks.walk_forward import data_folder
from pitchrank import clock
from pitchrank.registry import load_registry
from pitchrank.registry.tournaments import OTHER_DATASET
from pitchrank.sources.feeds import FeedSettings, fetch
from pitchrank.validation import strengths
from pitchrank.validation.matches import SIDES, teams_in
from pitchrank.validation.review import review

FEWEST_IN_TEN_YEARS = 5


def real_matches(dataset):
    with tempfile.TemporaryDirectory() as raw:
        source = str(data_folder() / "data" / dataset)
        files = fetch(source, dataset, FeedSettings(), Path(raw)).results
        registry = load_registry(dataset)
        return review(files, registry, pd.DataFrame(), now=clock.now(), accept_changes=True).matches


def table(feeds):
    """Write each team's strength in both datasets, if it has lately played in both."""
    columns = {}
    for dataset, matches in feeds.items():
        last, prior = matches["match_date"].max(), pd.Series(0.0, sorted(teams_in(matches)))
        for _ in range(3):  # Each fit is the next one's prior, which undoes its pull toward zero.
            prior[:] = strengths.fit_strengths(matches, prior, last)[0]
        counts = matches.loc[matches["match_date"] > last - 10 * strengths.YEAR, SIDES].stack()
        columns[dataset] = prior[
            counts.value_counts().loc[lambda n: n >= FEWEST_IN_TEN_YEARS].index
        ]
    usual = pd.DataFrame(columns).dropna().sort_index().rename_axis("team")
    ((usual - usual.mean()).round(1) + 0.0).to_csv(strengths.USUAL_STRENGTHS)


def alarms(feeds):
    """The most evidence in any real batch: it must stay well under the limit."""
    for dataset, matches in feeds.items():
        registry, days = load_registry(dataset), matches["match_date"]
        for batch, period in (("weekly", "W"), ("monthly", "M"), ("yearly", "Y")):
            found = {
                str(name): strengths.most_foreign(matches[days < name.start_time], new, registry)[0]
                for name, new in matches.groupby(days.dt.to_period(period))
                if len(new) * strengths.MOST_FROM_ONE_MATCH > strengths.MOST_EVIDENCE
            }
            worst = max(found, key=found.get)
            print(f"{dataset}, {len(found):,} {batch} batches: {found[worst]:.1f} in {worst}")


def power(feeds):
    """The share of batches that are refused, when the other feed's next matches are appended."""
    for dataset, matches in feeds.items():
        registry, other = load_registry(dataset), feeds[OTHER_DATASET[dataset]]
        cuts = pd.date_range("2016-01-01", "2025-10-01", freq="QS")
        for size, own in ((10, 0), (20, 0), (40, 0), (80, 0), (160, 0), (160, 1)):
            refused = 0
            for cut in cuts:
                is_known, new = (
                    matches["match_date"] < cut,
                    other[other["match_date"] >= cut][:size],
                )
                if own:
                    beside = ~is_known & (matches["match_date"] <= new["match_date"].max())
                    new = pd.concat([new, matches[beside]], ignore_index=True)
                evidence, _ = strengths.most_foreign(matches[is_known], new, registry)
                refused += evidence > strengths.MOST_EVIDENCE
            mixed = ", mixed with its own of those days" if own else ""
            print(f"{dataset}, {size} foreign matches{mixed}: {refused} of {len(cuts)} refused")


if __name__ == "__main__":
    real = {dataset: real_matches(dataset) for dataset in OTHER_DATASET}
    for name in sys.argv[1:] or ["alarms", "power"]:
        {"table": table, "alarms": alarms, "power": power}[name](real)
