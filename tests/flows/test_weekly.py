import socket
from dataclasses import replace
from datetime import timedelta

import pandas as pd
import pytest

from pitchrank.clock import today
from pitchrank.database import Database
from pitchrank.errors import KeptBackError
from pitchrank.flows.ingest import ingest
from pitchrank.flows.publish import publish
from pitchrank.flows.rate import rate
from pitchrank.flows.refit import refit
from pitchrank.flows.retract import retract
from pitchrank.flows.weekly import weekly
from pitchrank.home import Home
from pitchrank.ratings.goals import Goals
from pitchrank.steps.refit import refit as refit_system
from pitchrank.steps.replays import Replays
from pitchrank.steps.run import open_run
from tests import worlds
from tests.commands import invoke, pitchrank
from tests.lean import lean_runs
from tests.worlds import query, value

GROWING = (
    "matches",
    "elo_history",
    "ranking_snapshots",
    "fits",
    "match_changes",
    "scored_forecasts",
)
HOPELESS = "[sampler]\nwarmup = 20\ndraws = 10\nattempts = 2"
SYSTEMS = {"goals", "performance", "elo", "elo_classic", "elo_wwr"}


@pytest.fixture
def home(demo_home, tmp_path):
    with lean_runs():
        yield worlds.copy_home(demo_home, tmp_path / "home")


def source_of(home):
    return home.folder / "simulated"


def add_a_match(home):
    results = worlds.read_results(source_of(home))
    new = results[-1:].assign(date=str(today()), home_score="7")
    worlds.write_results(source_of(home), pd.concat([results, new]))


def last_matches(home):
    return dict(query(home, "select distinct system, last_match_date from latest_rankings"))


def test_a_first_run_shows_every_system_with_movement_and_a_scoreboard(demo_home):
    moving = "select system from latest_rankings group by all having count(rank_change) = 16"
    assert {system for (system,) in query(demo_home, moving)} == SYSTEMS
    sampled = (
        "select system, sum(p_best) from latest_rankings where rank_low is not null group by all"
    )
    assert dict(query(demo_home, sampled)) == pytest.approx({"goals": 1, "performance": 1})
    passed = (
        "select count(*) from fits where max_rhat <= 1.01 and min_ess >= 400 and divergences = 0"
    )
    assert value(demo_home, passed) == 2
    tested = "select distinct system from scoreboard where record = 'backtest'"
    assert {system for (system,) in query(demo_home, tested)} == SYSTEMS | {"fifa"}
    assert pitchrank(demo_home, "status").stdout.startswith("men: healthy")


def test_a_second_run_adds_nothing_and_fits_nothing(home):
    before = [value(home, f"select count(*) from {table}") for table in GROWING]
    weekly(str(home.root), source=str(source_of(home)))
    assert [value(home, f"select count(*) from {table}") for table in GROWING] == before
    assert value(home, "select count(*) from runs") == 2


def test_without_a_refit_the_filter_moves_and_gives_the_intervals(home):
    add_a_match(home)
    weekly(str(home.root), source=str(source_of(home)), refit=False)
    assert {s for s, last in last_matches(home).items() if last < today()} == {"performance"}
    methods = "select system, max(method), count(rank_low) from latest_rankings group by all"
    assert {("goals", "filter", 16), ("performance", "nuts", 16)} < set(query(home, methods))
    drawn = "select system, count(distinct draw), count(distinct team) from rating_draws group by 1"
    assert set(query(home, drawn)) == {("goals", 2000, 16), ("performance", 2000, 16)}


def test_a_refit_gives_intervals_and_moves_no_rating(home):
    table = "select team, rank, rating from latest_rankings where system = 'goals' order by rank"
    restated = "select team, rank, rating from ranking_at('goals', $day)"
    before = query(home, table)
    assert before == [pytest.approx(row, abs=0.005) for row in query(home, restated, day=today())]
    worlds.add_settings(home, "[sampler]\nseed = 7")
    weekly(str(home.root), source=str(source_of(home)), force_refit=True)
    assert query(home, table) == before
    assert value(home, "select min(revision) from latest_rankings where method = 'nuts'") == 2
    assert value(home, "select max(estimate_gap) from fits where system = 'goals'") < 0.25


def test_a_filter_that_disagrees_with_the_sampler_is_a_fault(home, monkeypatch):
    usual = Goals.sample

    def stretched(*arguments):
        fit = usual(*arguments)
        return replace(fit, draws=fit.draws + 0.5 * (fit.draws.mean() - 1500))

    monkeypatch.setattr(Goals, "sample", stretched)
    add_a_match(home)
    state = weekly(str(home.root), source=str(source_of(home)), return_state=True)
    assert state.is_completed() and state.name == "Degraded" and "disagree" in state.message
    assert "1 added" in state.result()[0]
    assert "filter and its Stan fit disagree" in pitchrank(home, "status", code=1).stdout
    assert value(home, "select max(method) from latest_rankings where system = 'goals'") == "filter"


def test_each_part_of_the_weekly_flow_runs_alone(home):
    add_a_match(home)
    root = str(home.root)
    assert "1 added" in ingest(root, source=str(source_of(home)))[0]
    assert "goals 1, performance 1, elo 1," in rate(root)[-1]
    assert all("fitted" in line for line in refit(root))
    assert today() not in last_matches(home).values()
    publish(root)
    assert set(last_matches(home).values()) == {today()}


def test_a_fit_that_fails_its_diagnostics_is_kept_back(home):
    add_a_match(home)
    worlds.add_settings(home, HOPELESS)
    done = invoke(home, "run", "--source", source_of(home), code=1)
    assert "kept back. After 2" in done.stderr and "previous fit stays" in done.stderr
    shown = last_matches(home)
    assert (shown["elo"], shown["performance"]) == (today(), today() - timedelta(days=1))
    assert shown["goals"] == today()
    weekly(str(home.root), source=str(source_of(home)), refit=False)
    assert "kept back" in pitchrank(home, "status", code=1).stdout


def test_a_broken_toolchain_keeps_the_fits_back_and_publishes_elo(home, monkeypatch, tmp_path):
    add_a_match(home)
    monkeypatch.setenv("CMDSTAN", str(tmp_path))
    with pytest.raises(KeptBackError, match="CMDSTAN"):
        weekly(str(home.root), source=str(source_of(home)))
    assert last_matches(home)["elo"] == today()


def test_an_old_fit_never_stands_in_for_a_past_date(home):
    months = "select system, month, last_match_date, method from monthly_rankings order by all"
    before = query(home, months)
    with Database.open(home.warehouse) as db:
        db.run("update fits set as_of = as_of - 300")
    past = today().replace(day=1) - timedelta(days=1)
    add_a_match(home)
    weekly(str(home.root), source=str(source_of(home)), refit=False)
    weekly(
        str(home.root),
        source=str(source_of(home)),
        as_of=past.replace(day=1) - timedelta(1),
        refit=False,
    )
    this_month = today().replace(day=1)
    assert [r for r in query(home, months) if r[1] < this_month] == [
        r for r in before if r[1] < this_month
    ]


def test_a_stored_fit_follows_a_team_that_the_registry_renames(home):
    best = "select team_id, team from latest_rankings where system = 'goals' and rank = 1"
    [(team_id, old)] = query(home, best)
    teams = source_of(home) / "teams.csv"
    teams.write_text(teams.read_text().replace(old, "Newland"))
    worlds.add_settings(home, f'[aliases]\n{old} = "Newland"')
    worlds.run_daily(home, source_of(home), None)
    assert query(home, best) == [(team_id, "Newland")]


def test_a_system_given_another_base_drops_its_old_estimates(home):
    settings = home.settings.read_text()
    for base in ("elo", "performance"):
        home.settings.write_text(f'{settings}[systems.mine]\nbased_on = "{base}"\n')
        worlds.run_daily(home, source_of(home), None)
        assert ("mine" in last_matches(home)) == (base == "elo")


def test_a_first_fit_that_fails_leaves_the_others_published(prefect, tmp_path):
    home, source = worlds.new_home(tmp_path, worlds.tiny_world())
    worlds.add_settings(home, f"catch_up_months = 0\n{HOPELESS}")
    with lean_runs(), pytest.raises(KeptBackError, match="no earlier fit"):
        weekly(str(home.root), source=str(source))
    assert last_matches(home).keys() == SYSTEMS - {"performance"}


def test_with_no_network_a_run_fails_and_names_what_else_to_try(prefect, tmp_path):
    home = Home.at(tmp_path)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        worlds.point_at(home, f"http://127.0.0.1:{closed.getsockname()[1]}")
        message = pitchrank(home, "run", code=1).stderr.splitlines()[-1]
    assert "--source" in message and "pitchrank demo" in message
    assert not home.published.exists()
    assert "Could not download" in pitchrank(home, "status", code=1).stdout


def test_a_retracted_fit_leaves_the_snapshot_of_a_later_run_that_showed_it(home):
    shown = "select team, rating from latest_rankings where system = 'performance' order by all"
    good = query(home, shown)
    add_a_match(home)
    with open_run(home, "weekly") as run:
        worlds.store(run, source_of(home))
        refit_system(run, "performance", Replays(run), force=False)
    with worlds.on(today() + timedelta(days=31)):
        worlds.run_daily(home, source_of(home), None)
        assert query(home, shown) != good
        retract([run.run_id], home=str(home.root))
    assert query(home, shown) == good
