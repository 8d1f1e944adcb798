"""Retractions, wrong clocks and backups."""

import shutil
from datetime import date, timedelta

import pandas as pd
import pytest

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.health import Health
from pitchrank.steps.month_ends import in_turn
from pitchrank.steps.publish import check_and_publish
from pitchrank.steps.restate import restate
from pitchrank.steps.retract import retract_runs
from pitchrank.steps.run import open_run
from pitchrank.warehouse import backups
from pitchrank.warehouse.contents import STAMP
from tests import worlds
from tests.commands import invoke
from tests.worlds import END, query, read_results, run_daily, run_on, value, write_results

pytestmark = pytest.mark.lean("goals", "elo")
FIRST, BAD = date(2025, 5, 6), date(2025, 6, 3)
SCORES = ["home_score", "away_score"]
SHOWN = [
    "select system, team, rank, rating, snapshot_date from latest_rankings order by all",
    "select system, team, rating from monthly_rankings where month <= '2025-05-01' order by all",
    "select system, month, team, rating_change from movers order by all",
    "select system, team, round(avg(rating), 3) from rating_draws group by all order by all",
    "from pairings order by all",
    "select record, system, match_count, round(log_loss, 9) from scoreboard order by all",
]


def shown(home):
    return [query(home, sql) for sql in SHOWN]


def retract(home, *run_ids):
    with open_run(home, "retract", keeps_date=True) as run:
        retract_runs(run, run_ids, "")
        restate(run, in_turn)
        check_and_publish(run)
    return " ".join(run.summary)


def restore(home, name):
    with open_run(home, "restore", restoring=backups.find(home, str(name))):
        pass


def feed_of(day, results):
    """The feed on a day, with the next three matches announced."""
    past, future = (results[(results["date"] < str(day)) == early] for early in (True, False))
    return pd.concat([past, future[:3].assign(home_score="NA", away_score="NA")])


@pytest.fixture(scope="module")
def story(prefect, tmp_path_factory):
    """A good run, and then one whose feed has a wrong score. Gives the good run's tables too."""
    home, source = worlds.new_home(tmp_path_factory.mktemp("undoing"))
    results = read_results(source)
    write_results(source, feed_of(FIRST, results))
    run_on(FIRST, home, source)
    good, wrong = shown(home), results.copy()
    wrong.loc[wrong["date"].lt(str(FIRST))[::-1].idxmax(), "home_score"] = "7"
    write_results(source, feed_of(BAD, wrong))
    run_on(BAD, home, source)
    write_results(source, results)
    return home, good


@pytest.fixture
def spoilt(story, tmp_path):
    return worlds.copy_home(story[0], tmp_path / "spoilt")


def test_a_retracted_run_leaves_every_ranking_move_and_score_and_stays_on_record(story, spoilt):
    bad = query(spoilt, "select system, team, rank, rating from latest_rankings order by all")
    assert "Run 2, 2025-06-03" in invoke(spoilt, "status", code=1).stdout
    assert "with 2 snapshots" in invoke(spoilt, "retract", 2, "--reason", "A wrong score").stdout
    assert shown(spoilt) == story[1]
    assert (
        query(spoilt, "select system, team, rank, rating from retracted_rankings order by all")
        == bad
    )
    assert query(spoilt, "select run_id, retraction_reason from runs where is_retracted") == [
        (2, "A wrong score")
    ]
    marks = "select distinct made_on, is_retracted from forecasts order by all"
    assert query(spoilt, marks) == [(FIRST, False), (BAD, True)]
    assert ", retracted" in invoke(spoilt, "status", code=1).stdout

    run_on(END, spoilt, spoilt.folder / "simulated")
    live = "select distinct made_on from scored_forecasts where record = 'live'"
    assert query(spoilt, live) == [(FIRST,)]
    assert value(spoilt, "select max(snapshot_date) from latest_rankings") == END


def test_runs_retracted_one_by_one_each_take_their_download(story, spoilt):
    run_on(END, spoilt, spoilt.folder / "simulated")
    retract(spoilt, 3)
    retract(spoilt, 2)
    assert shown(spoilt) == story[1]
    with pytest.raises(PitchrankError, match="cannot be undone"):
        retract(spoilt, 4)


def test_a_later_run_that_repeats_the_retracted_ratings_is_named(spoilt):
    source = spoilt.folder / "simulated"
    results = read_results(source)
    write_results(source, results[results["date"] < str(BAD)])
    run_on(END, spoilt, source)
    run_on(date(2025, 7, 1), spoilt, source)
    assert "Run 4 published the same" in retract(spoilt, 3)


@pytest.mark.parametrize(("run_ids", "message"), [([9], "no run 9"), ([1, 2], "no ranking at all")])
def test_a_mistaken_retraction_withdraws_nothing(spoilt, run_ids, message):
    with open_run(spoilt, "retract") as run:
        with pytest.raises(PitchrankError, match=message):
            retract_runs(run, run_ids, "")
        assert run.db.column("runs/retracted.sql") == []


def test_a_backup_from_before_a_bad_run_is_restored_with_its_settings(story, spoilt):
    settings = spoilt.settings.read_text()
    worlds.add_settings(spoilt, "nonsense = 1")
    listed = invoke(spoilt, "restore").stdout.splitlines()
    assert [line.split()[2] for line in listed] == ["1,", "2,"]
    assert "lists them" in invoke(spoilt, "restore", "1999", code=1).stderr
    invoke(spoilt, "restore", FIRST)
    assert shown(spoilt) == story[1]
    assert spoilt.settings.read_text() == settings
    [replaced] = spoilt.replaced.glob("*/settings.toml")
    assert "nonsense" in replaced.read_text() and replaced.with_name("warehouse.duckdb").exists()

    run_on(END, spoilt, spoilt.folder / "simulated")
    assert query(spoilt, "select run_id from runs where outcome != 'killed'") == [
        (1,),
        (3,),
        (4,),
    ]
    assert value(spoilt, "select count(distinct snapshot_id) = count(*) from snapshots")


@pytest.mark.parametrize("name", ["latest", "backups", "backups/warehouse.duckdb"])
def test_a_backup_of_the_warehouse_alone_is_restored_and_the_settings_stay(spoilt, name):
    """The first release left only that."""
    shutil.copy(backups.listed(spoilt)[-1] / "warehouse.duckdb", spoilt.backups)
    for backup in backups.listed(spoilt):
        shutil.rmtree(backup)
    with pytest.raises(PitchrankError, match="own warehouse"):
        restore(spoilt, spoilt.warehouse.parent)
    settings = spoilt.settings.read_text()
    spoilt.warehouse.write_bytes(b"nonsense")
    restore(spoilt, name if name == "latest" else spoilt.folder / name)
    assert spoilt.settings.read_text() == settings
    assert "run 3," in backups.describe(spoilt.warehouse)


def test_the_other_datasets_backup_is_refused_and_nothing_is_moved(spoilt, tmp_path):
    womens = shutil.copytree(backups.listed(spoilt)[-1], tmp_path / "womens")
    (womens / "contents.json").unlink()
    with Database.open(womens / "warehouse.duckdb") as db:
        db.run("update matches set tournament = 'Algarve Cup' where tournament = 'Friendly'")
    with pytest.raises(PitchrankError, match=r"women's matches.*--dataset women"):
        restore(spoilt, womens)
    assert not spoilt.replaced.exists()


def test_the_latest_backup_is_not_one_that_a_wrong_clock_dated_in_the_future():
    names = [date(year, 1, 1).strftime(STAMP) for year in (2024, 2025, 2030)]
    with worlds.on(END):
        assert backups.named(names, "latest", "a store") == names[1]


def test_backups_spread_over_time_and_keep_to_their_size(tmp_path):
    home = worlds.Home.at(tmp_path)
    for day in pd.date_range("2025-01-01", "2025-12-31"):
        folder = home.backups / day.strftime(STAMP)
        folder.mkdir(parents=True)
        with (folder / "warehouse.duckdb").open("wb") as file:
            file.truncate(10**6)
        backups.thin(home, 1000)
    kept = [backup.name[:10] for backup in backups.listed(home)]
    assert 10 < len(kept) < 16 and kept[0] < "2025-08-15" and kept[-5] == "2025-12-27"
    backups.thin(home, 4)
    fewer = [backup.name[:10] for backup in backups.listed(home)]
    assert len(fewer) == 4 and (fewer[0], fewer[-1]) == (kept[0], kept[-1])


def test_a_run_dated_by_a_clock_that_was_ahead_is_named_and_set_aside(spoilt):
    source, results = spoilt.folder / "simulated", read_results(spoilt.folder / "simulated")
    write_results(source, results[results["date"] < str(END)])
    run_on(date(2026, 6, 1), spoilt, source)
    assert "in the future" in Health.read(spoilt).faults(END)[0]
    write_results(source, results)
    run = run_on(END, spoilt, source)
    assert any("Run 3" in line and "2026-06-01" in line for line in run.summary)
    newest = "select distinct snapshot_date, last_match_date from latest_rankings"
    assert query(spoilt, newest) == [(END, END)]
    assert value(spoilt, "select max(month) from monthly_rankings") == END.replace(day=1)
    assert not Health.read(spoilt).faults(END)
    assert backups.describe(backups.find(spoilt, "latest")).split()[2] == "4,"


def test_a_clock_that_is_behind_sets_nothing_aside(spoilt):
    with worlds.on(BAD - timedelta(days=300)), pytest.raises(PitchrankError):
        run_daily(spoilt, spoilt.folder / "simulated", None)
    assert value(spoilt, "select max(snapshot_date) from latest_rankings") == BAD


def test_what_a_clock_that_was_behind_set_aside_comes_back_with_the_right_time(home):
    """The feed lags, so no match shows that the clock is behind."""
    source, good = home.folder / "simulated", date(2025, 9, 1)
    run_on(good, home, source)
    run_on(date(2025, 7, 10), home, source)
    run = run_on(good + timedelta(days=7), home, source)
    assert any("Run 2" in line and "back" in line for line in run.summary)
    assert query(home, "select distinct snapshot_date from latest_rankings") == [(good,)]
    assert value(home, "select count(*) from rating_draws")


def test_the_ranking_that_many_retractions_bring_back_has_its_draws(home):
    source, results = home.folder / "simulated", read_results(home.folder / "simulated")
    spreads = "select team, avg(rating), stddev(rating) from rating_draws group by 1 order by 1"
    before = query(home, spreads)
    for day in range(1, 5):
        results = pd.concat([results, results[-1:].assign(date=f"2025-07-0{day * 2}")])
        write_results(source, results)
        run_daily(home, source, date(2025, 7, day * 2))
    retract(home, 2, 3, 4, 5)
    for (team, mean, sd), after in zip(before, query(home, spreads), strict=True):
        assert after == (team, pytest.approx(mean, abs=0.1), pytest.approx(sd, rel=0.1))
