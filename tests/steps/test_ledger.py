from datetime import date

import numpy as np
import pandas as pd
import pytest

from pitchrank.ratings.elo import Elo
from tests import worlds
from tests.worlds import query, read_results, run_daily, run_on, value, write_results

pytestmark = pytest.mark.lean("goals", "elo")
ANNOUNCED_ON = date(2025, 4, 29)
LIVE = "select * exclude (lead_over_fifa) from scored_forecasts where record = 'live' order by all"
SCORED = """
    select basis, made_on, p_home, p_draw, p_away, log_loss from scored_forecasts
    where system = 'elo' and record = 'live'
        and match_date = $day and home_team = $home and away_team = $away
"""


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    """Of three fixtures, one is played as announced, one a day late, one with sides swapped."""
    home, source = worlds.new_home(tmp_path_factory.mktemp("ledger"))
    results = read_results(source)
    past, future = (results[(results["date"] < "2025-04-29") == early] for early in (True, False))
    fixtures = future.drop_duplicates("date")[:3].assign(home_score="NA", away_score="NA")
    moved, swapped = fixtures.index[1:]
    fixtures.loc[moved, "date"] = str(pd.Timestamp(future["date"][moved]) - pd.Timedelta("1D"))[:10]
    sides = ["home_team", "away_team"]
    fixtures.loc[swapped, sides] = fixtures.loc[swapped, sides[::-1]].to_numpy()
    write_results(source, pd.concat([past, fixtures]))
    run_on(ANNOUNCED_ON, home, source)
    run_on(ANNOUNCED_ON, home, source)
    recorded = query(home, "from forecasts")
    pairings = query(home, "select * exclude (system) from pairings where system = 'elo'")
    before = worlds.copy_home(home, tmp_path_factory.mktemp("before") / "home")
    write_results(source, results)
    run_on(worlds.END, home, source)
    return home, future, fixtures, recorded, {row[:3]: row[3:6] for row in pairings}, before


def scored(home, match):
    values = {"day": match["date"], "home": match["home_team"], "away": match["away_team"]}
    [row] = query(home, SCORED, **values)
    return row


def test_forecasts_are_recorded_once_and_never_change(story):
    home, _, _, recorded, *_ = story
    assert len(recorded) == 3 * len(["goals", "elo", "fifa"])
    assert query(home, "from forecasts") == recorded


def test_a_forecast_finds_its_match_a_day_late_or_with_sides_swapped(story):
    home, future, fixtures, _, pairings, _ = story
    for turn, (index, fixture) in zip([1, 1, -1], fixtures.iterrows(), strict=True):
        basis, made_on, *chances, _ = scored(home, future.loc[index])
        given = pairings[fixture["home_team"], fixture["away_team"], fixture["neutral"] == "True"]
        assert (basis, made_on) == ("announced", ANNOUNCED_ON)
        assert chances == pytest.approx(given[::turn], abs=1e-4)


def test_an_unannounced_match_is_scored_from_the_ratings_published_before_it(story):
    home, future, _, _, pairings, _ = story
    match = future.iloc[-1]
    basis, made_on, *chances, log_loss = scored(home, match)
    given = pairings[match["home_team"], match["away_team"], match["neutral"] == "True"]
    assert (basis, made_on) == ("arrived", ANNOUNCED_ON)
    assert chances == pytest.approx(given, abs=1e-4)
    outcome = 1 - np.sign(int(match["home_score"]) - int(match["away_score"]))
    assert log_loss == pytest.approx(-np.log(chances[outcome]))


def test_the_scoreboard_sets_each_system_against_fifa_on_the_same_matches(story):
    home, future, *_ = story
    overall = (
        "select system, match_count, log_loss, lead_over_fifa from scoreboard"
        " where period = 'all' and record = 'live'"
    )
    board = {system: row for system, *row in query(home, overall)}
    assert {row[0] for row in board.values()} == {len(future)}
    assert board["elo"][2] == pytest.approx(board["fifa"][1] - board["elo"][1])
    assert value(home, "select count(distinct month) from scoreboard where record = 'live'") == 2


@pytest.fixture
def before(story, tmp_path):
    """The story's home before the results arrived, and the source that has them."""
    return worlds.copy_home(story[-1], tmp_path / "home"), story[0].folder / "simulated"


def test_no_later_setting_changes_a_live_forecast(story, before):
    home, source = before
    worlds.add_settings(home, '[tournaments]\nFriendly = "regional_cup"')
    worlds.add_settings(home, "[systems.goals]\ndraw_boost = 2\n[systems.elo]\nk = 5")
    run_on(worlds.END, home, source)
    assert query(home, LIVE) == query(story[0], LIVE)


def test_changed_code_makes_no_forecast_in_an_earlier_name(story, before, monkeypatch):
    home, source = before
    usual = Elo.forecast
    monkeypatch.setattr(Elo, "forecast", lambda *given: (usual(*given) + 0.1) / 1.3)
    run_on(worlds.END, home, source)
    arrived = "select distinct system from scored_forecasts where basis = 'arrived' order by all"
    assert query(home, arrived) == [("fifa",), ("goals",)]
    assert set(query(home, LIVE)) < set(query(story[0], LIVE))


def test_a_run_for_a_past_date_makes_no_live_forecast(story, tmp_path):
    home, source = worlds.new_home(tmp_path)
    results = read_results(source)
    write_results(source, pd.concat([results[results["date"] < "2025-04-29"], story[2]]))
    run_daily(home, source, ANNOUNCED_ON)
    write_results(source, results)
    run_daily(home, source, None)
    assert query(home, LIVE) == query(home, "from forecasts") == []


def test_a_match_that_was_already_stored_is_never_scored_as_live(tmp_path):
    home, source = worlds.new_home(tmp_path)
    run_on(date(2025, 7, 1), home, source)
    results = read_results(source)
    results.loc[results.index[-1], "date"] = "2025-07-04"
    write_results(source, results)
    run_on(date(2025, 7, 8), home, source)
    assert query(home, LIVE) == []
