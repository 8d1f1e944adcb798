"""The other dataset's matches are recognised by their results, whatever their tournament."""

from datetime import date, timedelta
from itertools import product

import pandas as pd
import pytest

from pitchrank.errors import RefusedError
from pitchrank.registry import load_registry
from pitchrank.registry.tournaments import OTHER_DATASET
from pitchrank.validation.strengths import foreign_matches
from tests.validation.feed import NOW, row

STRONGER = {
    "men": ["Croatia", "Egypt", "Iran", "Uruguay"],
    "women": ["China", "New Zealand", "North Korea", "Thailand"],
}
DATASETS = list(STRONGER)


def season(dataset, year):
    """Each of the dataset's stronger teams beats each of the others twice."""
    pairs = 2 * list(product(STRONGER[dataset], STRONGER[OTHER_DATASET[dataset]]))
    return [
        row(date(year, 1, 1) + timedelta(weeks=week), *pair, "2,0", "TRUE")
        for week, pair in enumerate(pairs)
    ]


@pytest.mark.parametrize("dataset", DATASETS)
def test_friendlies_of_the_other_dataset_are_refused_until_accepted(judge, dataset):
    registry, other = load_registry(dataset), OTHER_DATASET[dataset]
    own, foreign = season(dataset, 2020) + season(dataset, 2021), season(other, 2023)
    before = judge(own, registry=registry)
    for after in (before, None):
        with pytest.raises(RefusedError, match=f"seems to hold {other}'s results.*--dataset"):
            judge(own + foreign, after, registry=registry)
    accepted = judge(own + foreign, before, registry=registry, accept=True)
    assert len(judge([*own, *foreign, row("2024-01-01")], accepted, registry=registry).changes) == 1
    assert len(judge(own + season(dataset, 2023), before, registry=registry).changes) == 32


def test_a_world_cup_in_the_other_datasets_year_is_refused(judge):
    rows = [
        row(f"2023-07-{day}", score=f"{day % 2},0", cup="FIFA World Cup") for day in range(20, 26)
    ]
    assert len(judge(rows, registry=load_registry("women")).matches) == 6
    with pytest.raises(RefusedError, match="seems to hold women's results"):
        judge(rows)


@pytest.fixture(scope="module")
def lines(shared):
    paths = {dataset: shared / "data" / dataset / "results.csv" for dataset in DATASETS}
    return {dataset: path.read_text("utf-8").splitlines()[1:] for dataset, path in paths.items()}


@pytest.fixture(scope="module")
def real(judge, lines):
    now = NOW.replace(year=2027)
    return {each: judge(lines[each], registry=load_registry(each), now=now) for each in DATASETS}


def test_the_womens_feed_with_the_mens_later_matches_is_refused(judge, lines, real):
    later = [line for line in lines["men"] if line[:10] > "2026-04-18"]
    assert len(later) == 258
    women, now = load_registry("women"), NOW.replace(year=2027)
    for after, added in ((None, later), (real["women"], later), (real["women"], later[-8:])):
        with pytest.raises(RefusedError, match="seems to hold men's results"):
            judge(lines["women"] + added, after, registry=women, now=now)


@pytest.mark.parametrize("dataset", DATASETS)
def test_real_months_pass_and_the_other_feeds_do_not(real, dataset):
    own, other = real[dataset].matches, real[OTHER_DATASET[dataset]].matches
    registry, days = load_registry(dataset), own["match_date"]

    def is_refused(cut, new):
        return any(foreign_matches(own[days < cut], new, new, registry))

    for cut in pd.date_range("1975", "2026", freq="17MS"):
        new = own[(days >= cut) & (days < cut + pd.DateOffset(months=2))]
        assert not is_refused(cut, new), cut
    for cut in pd.date_range("2016", "2025", freq="YS"):
        assert is_refused(cut, other[other["match_date"] >= cut][:80]), cut
