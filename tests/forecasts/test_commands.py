"""`fixtures`, `predict` and `simulate`, on a home that has had a few runs."""

import csv
import io
import shutil
from datetime import date, timedelta

import pandas as pd
import pytest

from pitchrank.errors import PitchrankError
from pitchrank.ratings.system import OUTCOMES
from pitchrank.reader import Rankings
from pitchrank.steps.publish import check_and_publish
from pitchrank.steps.retract import retract_runs
from pitchrank.steps.run import open_run
from tests import worlds
from tests.commands import pitchrank
from tests.worlds import END, query

pytestmark = pytest.mark.lean
EVE = END + timedelta(days=1)
LATER = END + timedelta(days=5)
CUP = """
name = "Our Cup"
tournament = "Gulf Cup"
starts = 2025-07-02
ends = 2026-02-01
[[rounds]]
name = "last_4"
ties = [{ id = 1, home = "XAA", away = "XAB" }, { id = 2, home = "XAC", away = "XAD" }]
[[rounds]]
name = "final"
ties = [["winner 1", "winner 2"]]
"""
EDITS = """action,date,home_team,away_team,home_score,away_score,tournament,city,country,neutral
add,2026-01-10,{0},{1},,,Friendly,La Paz,Bolivia,FALSE
add,2025-07-20,{2},{3},,,Gulf Cup,Doha,Qatar,TRUE
"""


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    """A run on the eve of a cup, and one after its first match. Gives the eve's chances too."""
    home, source = worlds.new_home(tmp_path_factory.mktemp("cup"))
    known = pd.read_csv(next(home.folder.rglob("teams.csv"))).set_index("fifa_code")["team"]
    teams = list(known[["XAA", "XAB", "XAC", "XAD"]])
    home.tournaments.mkdir()
    (home.tournaments / "ours.toml").write_text(CUP, "utf-8")
    home.edits.write_text(EDITS.format(*teams), "utf-8")
    worlds.run_on(EVE, home, source)
    with worlds.on(EVE):
        on_the_eve = Rankings(home.root).simulate("ours").set_index("team")
    with home.edits.open("a", encoding="utf-8") as edits:
        edits.write("add,2025-07-03,{},{},0,3,Gulf Cup,Doha,Qatar,TRUE\n".format(*teams))
    worlds.run_on(LATER, home, source)
    return home, teams, on_the_eve


def test_fixtures_and_predict_give_the_stored_forecasts(cup):
    rankings = Rankings(cup[0].root)
    stored = rankings.sql("from forecasts semi join systems using (system) where run_id = 2")
    assert len(stored) == 2 * len(rankings.sql("from systems"))
    for row in stored.itertuples():
        [listed] = rankings.fixtures(row.home_team, row.system).itertuples()
        setting = {"venue": listed.city, "tournament": row.tournament, "date": row.match_date}
        [asked] = rankings.predict(
            row.home_team, row.away_team, neutral=row.neutral, system=row.system, **setting
        ).itertuples()
        assert asked.home_win_points == listed.home_win_points
        for name in OUTCOMES:
            assert getattr(asked, name) == getattr(listed, name) == getattr(row, name)
        assert listed.home_win_points == pytest.approx(-listed.away_loss_points)
        assert listed.home_win_points > listed.home_draw_points > listed.home_loss_points


def test_a_venue_decides_who_is_at_home(cup):
    rankings, (host, guest, *_) = Rankings(cup[0].root), cup[1]
    at_home = rankings.predict(host, guest, knockout=True).iloc[0]
    turned = rankings.predict(guest, host, venue=host, knockout=True).iloc[0]
    assert turned["host"] == host
    assert (turned["p_away"], turned["score_1"]) == (at_home["p_home"], at_home["score_1"][::-1])
    assert turned["p_away_through"] == pytest.approx(at_home["p_home_through"])
    assert rankings.predict(host, guest, venue="Doha")["neutral"][0]
    scores = rankings.predict(guest, host, venue=host, scores=True)
    wins = scores.query("home_score > away_score")["chance"].sum()
    assert wins == pytest.approx(turned["p_home"], abs=1e-6)
    with pytest.raises(PitchrankError, match="Did you mean 'Doha, Qatar'"):
        rankings.predict(host, guest, venue="Dohha")
    with pytest.raises(PitchrankError, match=r"Did you mean .*Gulf Cup"):
        rankings.predict(host, guest, tournament="Golf Cup")


def test_a_file_gives_what_each_of_its_rows_would(cup, tmp_path):
    rankings, path = Rankings(cup[0].root), tmp_path / "mine.csv"
    path.write_text("Home;Away;Venue;Knockout\r\nXAA;XAB;La Paz;yes\r\nxac;XAA;;\r\n", "utf-16")
    shown = pitchrank(cup[0], "predict", "--file", path, "--tournament", "friendly").stdout
    first, second = csv.DictReader(io.StringIO(shown))
    alone = rankings.predict("XAA", "XAB", venue="La Paz", tournament="Friendly", knockout=True)
    assert float(first["p_home_through"]) == alone["p_home_through"][0]
    assert (second["neutral"], second["p_home_through"]) == ("False", "")
    path.write_text("home_team,away_team\nXAA,XAB\nXAA,Atlantis\n")
    with pytest.raises(PitchrankError, match="line 3: No team is called 'Atlantis'"):
        rankings.predict_file(path)


def test_a_side_that_is_not_decided_leaves_its_row_blank(cup):
    rankings = Rankings(cup[0].root)
    undecided = ["1A", "TBD", "3C/D/E", "W49", "Winner Group B", "Runner-up C", "Play-off D", None]
    found = rankings.predict_file(pd.DataFrame({"home": "XAA", "away": [*undecided, "XAB"]}))
    assert found["p_home"].isna().tolist() == [True] * len(undecided) + [False]
    assert found["p_home"].iloc[-1] == rankings.predict("XAA", "XAB")["p_home"][0]
    assert found["away_team"][0] == "1A"
    with pytest.raises(PitchrankError, match="the DataFrame, line 2: No team is called 'Atlantis'"):
        rankings.predict_file(pd.DataFrame({"home": ["Atlantis"], "away": ["TBD"]}))


def test_as_of_knows_nothing_later(cup):
    home, teams, on_the_eve = cup
    rankings = Rankings(home.root)
    assert rankings.simulate("ours", runs=100).set_index("team")["p_final"][teams[1]] == 1
    then = rankings.simulate("ours", EVE).set_index("team").reindex(on_the_eve.index)
    assert list(then["p_win"]) == pytest.approx(list(on_the_eve["p_win"]), abs=0.01)
    shutil.rmtree(home.checkpoints)
    assert rankings.simulate("ours", EVE).set_index("team")["p_win"].equals(then["p_win"])


QUALIFIER = """
name = "Our qualifiers"
tournament = "Gulf Cup"
starts = 2025-07-02
ends = 2025-07-04
groups = { A = ["XAA", "XAB", "XAC"] }
outcomes = { qualify = "1A" }
"""
STANDINGS = "select tournament, status, champion, missing_count from tournaments"


def test_missing_results_are_told_before_the_table(cup, tmp_path):
    (path := tmp_path / "ours.toml").write_text(QUALIFIER, "utf-8")
    title, warning, heading, *_ = pitchrank(cup[0], "simulate", path).stdout.splitlines()
    assert title.startswith("Our qualifiers") and heading.split() == ["Team", "Group", "Qualify"]
    assert warning.startswith("Results are missing: 2 of its matches")
    shown = Rankings(cup[0].root).simulate(path, runs=100)
    assert (shown.attrs["notes"][0], shown["p_qualify"].sum()) == (warning, pytest.approx(1))


def test_a_champion_is_recorded_however_late(cup, tmp_path):
    home, teams = worlds.copy_home(cup[0], tmp_path / "copy"), cup[1]
    waiting = QUALIFIER.replace('"XAC"', '"?", "?"').replace("2025-07-04", "2027-01-01")
    (home.tournaments / "waiting.toml").write_text(waiting.replace("2025", "2026"), "utf-8")
    (home.tournaments / "open.toml").write_text(QUALIFIER.replace("2025", "2027"), "utf-8")
    with home.edits.open("a", encoding="utf-8") as edits:
        for day, one, other in ((20, 2, 3), (25, 1, 2)):
            edits.write(f"add,2025-07-{day},{teams[one]},{teams[other]},1,0,Gulf Cup,,Qatar,TRUE\n")
    worlds.run_on(date(2026, 4, 15), home, home.folder / "simulated")
    assert query(home, STANDINGS) == [
        ("open", "to_come", None, 0),
        ("ours", "finished", teams[1], 0),
        ("waiting", "not_yet_known", None, None),
    ]
    published = "select distinct stage, group_name from tournament_chances natural join "
    assert query(home, published + "tournament_groups") == [("qualify", "A")]
    told = pitchrank(home, "simulate", "waiting").stdout.splitlines()
    assert told[1].startswith("Its teams are not yet known.") and len(told) == 2


def test_runs_keep_the_history_until_one_is_retracted(cup, tmp_path):
    home, teams, on_the_eve = worlds.copy_home(cup[0], tmp_path / "copy"), *cup[1:]
    history = """select run_id, as_of, is_latest, chance from tournament_chances
        where team = $team and stage = 'final' order by as_of"""
    before = on_the_eve["p_final"][teams[0]]
    assert query(home, history, team=teams[0]) == [(1, EVE, False, before), (2, LATER, True, 0)]
    releases = "select distinct run_id, as_of, is_latest from fifa_chances order by all"
    assert query(home, releases) == [(1, EVE, False), (2, LATER, True)]

    (home.tournaments / "bad.toml").write_text(CUP.replace("XAD", "Atlantis"), "utf-8")
    with worlds.on(LATER), open_run(home, "retract") as run:
        retract_runs(run, [2], "A wrong result")
        check_and_publish(run)
    rows = query(home, history, team=teams[0])
    assert 2 not in [row[0] for row in rows] and rows[0][::3] == (1, before)
    assert [row[0] for row in query(home, releases)] == [1, 3]
    assert any("bad.toml, round last_4, tie 2: No team" in each for each in run.problems())
