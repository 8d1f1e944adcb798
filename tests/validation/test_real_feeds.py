from datetime import UTC, datetime

import pandas as pd
import pytest

from pitchrank.errors import RefusedError
from pitchrank.registry import load_registry
from pitchrank.sources.feeds import FeedSettings, fetch
from pitchrank.validation.matches import in_words, teams_in
from pitchrank.validation.releases import review_releases
from pitchrank.validation.review import review

NOW = datetime(2027, 1, 1, tzinfo=UTC)


@pytest.fixture
def load(shared, tmp_path):
    def run(folder, after=None, dataset="men"):
        files = fetch(str(shared / "data" / folder), dataset, FeedSettings(), tmp_path).results
        previous = after.matches if after else pd.DataFrame()
        return review(files, load_registry(dataset), previous, now=NOW, accept_changes=False)

    return run


def test_the_mens_feed(load):
    judged = load("men")
    assert len(judged.matches) == 49_513
    assert judged.quarantine["reason"].value_counts().to_dict() == {
        "same match as the day before": 6,
        "duplicate of another row": 1,
        "shoot-out with no match": 1,
    }
    assert set(judged.notices["kind"]) == {
        "clashing_scores",
        "home_side_abroad",
        "neutral_at_home",
        "repeated_match",
    }
    assert len(judged.notices) < 25
    awarded = judged.matches[judged.matches["awarded"]]
    assert len(awarded) == 39
    assert in_words(awarded.iloc[-1]) == "Morocco 3-0 Senegal of 2026-01-18"


def test_six_years_of_changes_trip_only_the_gate_on_recent_losses(load):
    with pytest.raises(RefusedError, match=r"csv: 64 matches of the last year lost \(limit 5\)\. "):
        load("men", load("men-2020"))


@pytest.mark.parametrize(("dataset", "other"), [("men", "women"), ("women", "men")])
def test_the_other_datasets_files_are_refused(load, shared, tmp_path, dataset, other):
    with pytest.raises(RefusedError, match=f"holds {other}'s results.*--dataset {other}"):
        load(other, dataset=dataset)
    files = fetch(str(shared / "data" / other), dataset, FeedSettings(), tmp_path).fifa
    releases = review_releases(files, load_registry(dataset), now=NOW)
    assert releases.rows.empty
    assert f"that of the {other}'s ranking" in releases.problem


def test_the_womens_split_spellings_are_joined(load):
    judged = load("women", dataset="women")
    assert (len(judged.matches), len(judged.notices)) == (11_483, 22)
    assert judged.matches["awarded"].sum() == 1
    split = {"Macedonia", "Curacao", "Turks and Caicos", "U.S. Virgin Islands", "China PR"}
    assert not split & teams_in(judged.matches)


def test_the_copy_saved_from_excel_has_the_right_dates(load):
    saved, clean = load("saved-from-excel"), load("updates/2019-06-15_mass-rename/before")
    assert len(saved.matches) + len(saved.quarantine) == 40_262
    key = ["match_date", "home_team", "away_team"]
    assert len(saved.matches[key].merge(clean.matches[key].drop_duplicates())) > 40_000


@pytest.mark.parametrize(("dataset", "count"), [("men", 349), ("women", 81)])
def test_every_real_release_is_accepted(shared, tmp_path, dataset, count):
    files = fetch(str(shared / "data" / dataset), dataset, FeedSettings(), tmp_path).fifa
    releases = review_releases(files, load_registry(dataset), now=NOW)
    assert (releases.problem, len(releases.quarantine)) == (None, 0)
    assert releases.rows["release_date"].nunique() == count
