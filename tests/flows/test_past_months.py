"""Backfills and backtests."""

import json
import socket
from datetime import date

import dask
import numpy as np
import pandas as pd
import pytest
from distributed import LocalCluster

from pitchrank.errors import PitchrankError
from pitchrank.flows.backfill import backfill
from pitchrank.flows.backtest import backtest
from pitchrank.orchestration.fan_out import TaskFanOut
from pitchrank.steps.backfill import fill_period
from pitchrank.steps.run import open_run
from tests import worlds
from tests.commands import invoke
from tests.worlds import query, run_daily, value

pytestmark = pytest.mark.lean("goals", "performance", "elo")
SINCE, UNTIL = date(2024, 1, 1), date(2024, 4, 30)
FILLED = """
    select month, system, team, rank, rating, kind, method from monthly_rankings
    where system = 'performance' and month >= '2024-01-01' order by all
"""


@pytest.fixture(scope="module")
def original(prefect, tmp_path_factory):
    home, source = worlds.new_home(tmp_path_factory.mktemp("original"))
    results = worlds.read_results(source)
    worlds.write_results(source, results[~results["date"].str.startswith("2024-03")])
    run_daily(home, source)
    return home


@pytest.fixture
def home(original, tmp_path):
    return worlds.copy_home(original, tmp_path / "home")


@pytest.fixture(scope="module")
def filled_home(original, tmp_path_factory):
    home = worlds.copy_home(original, tmp_path_factory.mktemp("filled") / "home")
    backfill(SINCE, UNTIL, home=str(home.root))
    return home


@pytest.fixture
def filled(filled_home):
    return query(filled_home, FILLED)


def test_every_month_is_filled_even_one_with_no_match(filled):
    assert len(filled) == 4 * 16
    assert {row[5:] for row in filled} == {("backfill", "mode")}
    february, march = ([row[1:] for row in filled if row[0].month == month] for month in (2, 3))
    assert february == march


def test_a_backfill_is_blind_to_later_matches(filled, tmp_path, original):
    home, source = worlds.new_home(tmp_path)
    results = worlds.read_results(original.folder / "simulated")
    worlds.write_results(source, results[results["date"] < "2024-02"])
    run_daily(home, source)
    backfill(SINCE, date(2024, 1, 31), home=str(home.root))
    assert query(home, FILLED) == [row for row in filled if row[0] == SINCE]


def test_an_interrupted_backfill_resumes(home, filled):
    fitted = []

    def fan_out(jobs):
        for key, job in jobs.items():
            fitted.append(key)
            if len(fitted) == 3:
                raise KeyboardInterrupt
            yield key, job()

    with pytest.raises(KeyboardInterrupt), open_run(home, "backfill", keeps_date=True) as run:
        fill_period(run, ["performance"], SINCE, UNTIL, False, fan_out)
    with open_run(home, "backfill", keeps_date=True) as run:
        fill_period(run, ["performance"], SINCE, UNTIL, False, fan_out)
    assert fitted[3:] == [fitted[2]]
    backfill(SINCE, UNTIL, home=str(home.root))
    assert query(home, FILLED) == filled


def test_an_exact_backfill_adds_intervals_and_a_quick_one_leaves_them(home, filled):
    for exact in (False, True, False):
        with open_run(home, "backfill", keeps_date=True) as run:
            fill_period(run, ["performance"], date(2024, 2, 1), UNTIL, exact, TaskFanOut(None))
    backfill(date(2024, 2, 1), UNTIL, home=str(home.root))
    sampled = (
        "select count(*), count(rank_low), max(method) from monthly_rankings where system = $s"
    )
    assert query(home, sampled, s="performance") == [(48, 48, "nuts")]
    assert [row[:5] for row in query(home, FILLED)] == [row[:5] for row in filled[16:]]


def test_a_dask_cluster_gives_the_local_result(home, filled):
    with LocalCluster(n_workers=1, threads_per_worker=2, dashboard_address=None) as cluster:
        worlds.add_settings(home, f'dask_address = "{cluster.scheduler_address}"')
        backfill(SINCE, UNTIL, home=str(home.root))
        assert cluster.scheduler.n_tasks >= 3
    assert query(home, FILLED) == filled


def test_a_cluster_that_is_down_gets_one_message(home):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        worlds.add_settings(home, f'dask_address = "tcp://127.0.0.1:{closed.getsockname()[1]}"')
        with (
            dask.config.set({"distributed.comm.timeouts.connect": "1s"}),
            pytest.raises(PitchrankError, match="dask_address"),
        ):
            backfill(SINCE, UNTIL, home=str(home.root))


def test_a_backtest_writes_its_forecasts_and_scores_them_like_the_scoreboard(home, tmp_path):
    out = tmp_path / "goals.csv"
    period = ("--from", SINCE, "--to", UNTIL, "--out", out)
    done = invoke(home, "backtest", "--system", "goals", *period, "--format", "json")
    ours, fifa = (row for row in json.loads(done.stdout) if row["subset"] == "all")
    written = pd.read_csv(out)
    played = "select count(*) from matches where match_date between $since and $until"
    assert len(written) == ours["matches"] == value(home, played, since=SINCE, until=UNTIL)
    outcome = 1 - np.sign(written["home_score"] - written["away_score"])
    given = written[["p_home", "p_draw", "p_away"]].to_numpy()[written.index, outcome]
    assert ours["log_loss"] == pytest.approx(-np.log(given).mean())
    board = """
        select avg(log_loss), avg(lead_over_fifa) from scored_forecasts
        where system = 'goals' and match_date between '2024-01-01' and '2024-04-30'
    """
    expected = (ours["log_loss"], fifa["log_loss"] - ours["log_loss"])
    assert query(home, board)[0] == pytest.approx(expected, abs=1e-4)


def test_changed_settings_are_scored_against_the_usual_ones_and_not_published(home):
    board = query(home, "select system, period, round(log_loss, 9) from scoreboard order by all")
    scores, _ = backtest(SINCE, UNTIL, ["elo"], ["home_bonus=-300"], home=str(home.root))
    changed, usual = (row for row in scores.rows if row["subset"] == "all")
    assert changed["log_loss_difference"] == pytest.approx(changed["log_loss"] - usual["log_loss"])
    assert changed["log_loss_difference"] != 0
    after = query(home, "select system, period, round(log_loss, 9) from scoreboard order by all")
    assert after == board


def test_backfilled_months_follow_a_correction_by_themselves(filled_home, filled, tmp_path):
    home = worlds.copy_home(filled_home, tmp_path / "home")
    source = home.folder / "simulated"
    results = worlds.read_results(source)
    results.loc[results["date"].str.startswith("2024-04").idxmax(), "away_score"] = "9"
    results.loc[results["date"].str.startswith("2024-04").idxmax() + 1, "home_score"] = "9"
    worlds.write_results(source, results)
    run_daily(home, source)
    assert query(home, FILLED)[:48] == filled[:48]
    assert query(home, FILLED)[48:] != filled[48:]
