"""Nothing joins the record unless it was really published."""

import os
from datetime import date
from multiprocessing import get_context
from unittest.mock import patch

import pytest

from pitchrank.errors import PitchrankError
from pitchrank.ratings.elo import Elo
from tests import worlds
from tests.lean import lean_runs
from tests.worlds import query, read_results, run_on, write_results

pytestmark = pytest.mark.lean("elo")
FIRST, SECOND, THIRD = date(2025, 4, 1), date(2025, 5, 6), date(2025, 6, 3)
DATED = [
    "select distinct snapshot_date from ranking_snapshots",
    "select distinct made_on from forecasts",
    "select distinct made_on from scored_forecasts where record = 'live' union select $last",
]


def daily(day, home):
    """A run on that day's feed, which announces the next three matches."""
    source, results = home.folder / "simulated", read_results(home.folder)
    known = results["date"] < str(day)
    announced = results.index.isin(results.index[~known][:3])
    results.loc[announced, ["home_score", "away_score"]] = "NA"
    write_results(source, results[known | announced])
    run_on(day, home, source)


@pytest.fixture(scope="module")
def begun(tmp_path_factory):
    home, source = worlds.new_home(tmp_path_factory.mktemp("transaction"))
    write_results(home.folder, read_results(source))
    daily(FIRST, home)
    return home


@pytest.fixture
def home(begun, tmp_path):
    return worlds.copy_home(begun, tmp_path / "home")


def assert_on_record(home, days):
    for sql in DATED:
        assert sorted(day for (day,) in query(home, sql, last=days[-1])) == days


def die_at(target, root):
    with lean_runs("elo"), patch(f"pitchrank.{target}", lambda *_: os._exit(9)):
        daily(SECOND, worlds.Home.at(root))


def test_a_table_that_failed_its_checks_is_never_shown_as_published(home, monkeypatch):
    sound = Elo.forecast
    with monkeypatch.context() as faulty, pytest.raises(PitchrankError, match="do not sum to 1"):
        faulty.setattr(Elo, "forecast", lambda *arguments: sound(*arguments) * 1.1)
        daily(SECOND, home)
    daily(THIRD, home)
    assert_on_record(home, [FIRST, THIRD])


@pytest.mark.parametrize(
    ("target", "days"),
    [
        ("publication.shelf._switch", [FIRST, THIRD]),
        ("steps.run.Run.commit", [FIRST, SECOND, THIRD]),
    ],
)
def test_a_killed_run_is_on_record_only_if_it_had_switched(home, target, days):
    process = get_context("spawn").Process(target=die_at, args=(target, home.root))
    process.start()
    process.join()
    assert process.exitcode == 9
    daily(THIRD, home)
    assert_on_record(home, days)
