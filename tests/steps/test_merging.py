"""An install that has followed the feed agrees with one that saw only its last version."""

import re
import tempfile
from datetime import date
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pitchrank.clock import today
from pitchrank.health import Health
from pitchrank.sources.simulator import simulate
from pitchrank.steps.month_ends import in_turn
from pitchrank.steps.restate import restate
from pitchrank.steps.run import open_run
from pitchrank.warehouse.checkpoints import Checkpoints
from tests import worlds
from tests.worlds import query, read_results, run_daily, value, write_results

pytestmark = pytest.mark.lean("goals", "elo")
EDITS = ["insert", "correct", "delete", "swap", "move", "flip", "newcomers", "shuffle"]
SETTINGS = [
    "",
    "[systems.goals]\nmemory_years = 3",
    '[tournaments]\nFriendly = "world_cup"',
    '[systems.own]\nbased_on = "elo"\nhome_bonus = 50',
]
RESTATED = (
    "matches",
    "match_ratings",
    "restated_months",
    "restated_ratings",
    "rating_changes",
    "telling_matches",
    "backtest_forecasts",
)


def rated(home, source, accept_changes=False):
    """Store a download and restate the past. Gives the summary, and then the `RESTATED` tables."""
    with open_run(home, "weekly") as run:
        worlds.store(run, source, accept_changes)
        restate(run, in_turn)
        tables = [run.db.frame(f"from {name} order by all") for name in RESTATED]
    return run.summary, *tables


def assert_same(followed, fresh):
    for ours, theirs in zip(followed[1:], fresh[1:], strict=True):
        pd.testing.assert_frame_equal(ours, theirs, check_exact=True)


def edited(results, kind, position):
    results, row = results.copy(), position % len(results)
    match = results.iloc[[row]]
    if kind == "shuffle":
        return results.sample(frac=1, random_state=position).reset_index(drop=True)
    if kind == "delete":
        return results.drop(index=row).reset_index(drop=True)
    if kind == "insert":
        return pd.concat([match.assign(home_score=str(position % 9)), results], ignore_index=True)
    if kind == "newcomers":
        added = match.assign(home_team=f"Upper {position}", away_team=f"Lower {position % 3}")
        return pd.concat([results, added], ignore_index=True)
    if kind == "swap":
        sides = ["home_team", "away_team", "home_score", "away_score"]
        results.loc[row, sides] = match[sides].to_numpy()[0, [1, 0, 3, 2]]
    elif kind == "correct":
        results.loc[row, "away_score"] = str(position % 7)
    elif kind == "move":
        results.loc[row, "date"] = results["date"][position * 7 % len(results)]
    else:
        results.loc[row, "neutral"] = str(results["neutral"][row] == "False")
    return results


@settings(max_examples=4)
@given(
    st.lists(
        st.tuples(
            st.lists(st.tuples(st.sampled_from(EDITS), st.integers(0, 999)), max_size=4),
            st.integers(0, 60),
            st.sampled_from(SETTINGS),
        ),
        min_size=2,
        max_size=3,
    )
)
def test_any_sequence_of_late_matches_corrections_and_settings(downloads):
    world = simulate(teams=8, years=1, matches_per_year=200)
    with tempfile.TemporaryDirectory() as folder:
        followed, source = worlds.new_home(Path(folder, "followed"), world)
        fresh, _ = worlds.new_home(Path(folder, "fresh"), world)
        results, usual = read_results(source), followed.settings.read_text()
        write_results(source, results[:-60])
        rated(followed, source)
        for edits, late, setting in downloads:
            for edit in edits:
                results = edited(results, *edit)
            write_results(source, results.sort_values("date")[: len(results) - late])
            for home in (followed, fresh):
                home.settings.write_text(usual + setting)
            state = rated(followed, source, accept_changes=True)
        assert len(state[-1]) > 0
        assert_same(state, rated(fresh, source))


def test_the_same_change_to_two_matches_does_not_cancel_in_the_key(home):
    two = "where match_id in (select match_id from matches where not {0} order by all limit 2)"
    with open_run(home, "rate") as run:
        keys = [run.db.value("restated/inputs_key.sql", until=worlds.END)]
        for column in ("neutral", "awarded"):
            run.db.run(f"update matches set {column} = true {two.format(column)}")
            keys.append(run.db.value("restated/inputs_key.sql", until=worlds.END))
    assert len(set(keys)) == 3


def test_a_new_match_day_does_not_replay_the_history(tmp_path, monkeypatch):
    home, source = worlds.new_home(tmp_path)
    results = read_results(source)
    write_results(source, results[results["date"] < str(worlds.END)])
    with worlds.on(worlds.END):
        rated(home, source)
        played, offer = [], Checkpoints.offer
        monkeypatch.setattr(Checkpoints, "offer", lambda *a: (played.append(a[1].month), offer(*a)))
        write_results(source, results)
        summary, *_ = rated(home, source)
        assert summary[-1] == "Months rated: goals 1, elo 1."
        assert played == [date(2025, 5, 1), date(2025, 6, 1)] * 2
        assert rated(home, source)[0] == ["Results: nothing new."]


def test_a_damaged_checkpoint_only_costs_a_longer_replay(tmp_path):
    home, source = worlds.new_home(tmp_path / "followed", simulate(teams=8, years=1))
    results = read_results(source)
    write_results(source, results[:-3])
    rated(home, source)
    for number, path in enumerate(home.checkpoints.glob("*/*.npz")):
        path.write_bytes(path.read_bytes()[: 200 * (number % 3)])
    write_results(source, results)
    fresh, _ = worlds.new_home(tmp_path / "fresh", simulate(teams=8, years=1))
    assert_same(rated(home, source), rated(fresh, source))


def test_a_changed_setting_restates_its_own_system_alone(tmp_path):
    home, source = worlds.new_home(tmp_path, simulate(teams=8, years=1))
    worlds.add_settings(home, '[systems.own]\nbased_on = "elo"')
    before = rated(home, source)[2]
    worlds.add_settings(home, "k_by_class = { friendly = 1, world_qualifier = 1 }")
    summary, _, after, *_ = rated(home, source)
    assert re.fullmatch(r"Months rated: own \d+\.", summary[-1])
    spread = [history.groupby("system")["home_rating"].std() for history in (before, after)]
    assert spread[1]["own"] < spread[0]["own"]


def test_a_renamed_team_keeps_its_id_history_and_movement(tmp_path):
    home, source = worlds.new_home(tmp_path)
    results = read_results(source)
    member = results["home_team"][0]
    guest = results[:300:25].assign(home_team="Old Guest", home_score="0", away_score="9")
    results = pd.concat([results, guest])
    write_results(source, results)
    run_daily(home, source, date(2025, 5, 20))
    guest_id = value(home, "select team_id from teams where team = 'Old Guest'")
    history = "select match_date, rating_after from elo_history where team = $team"
    history += " and match_date <= '2025-05-20' order by all"
    before = query(home, history, team=member)

    renames = {member: "Brand New", "Old Guest": "Old Visitor"}
    write_results(source, results.replace({"home_team": renames, "away_team": renames}))
    run_daily(home, source)
    assert value(home, "select team_id from teams where team = 'Old Visitor'") == guest_id
    assert value(home, "select count(*) from teams where team in ('Brand New', 'Old Guest')") == 0
    assert query(home, history, team=member) == before
    moved = "select rank_change from latest_rankings where team = $team and system = 'elo'"
    assert value(home, moved, team=member) is not None
    assert value(home, "select count(*) from match_changes where run_id = 2") == 0
    assert not Health.read(home).faults(today())


def test_a_misspelt_team_can_be_mapped_in_the_settings(home, source):
    results = read_results(source)
    _, matches, *_ = rated(home, source)
    right = results["home_team"][5]
    results.loc[5, "home_team"] = "Tpyo"
    write_results(source, results)
    assert "Tpyo" in set(rated(home, source)[1]["home_team"])
    worlds.add_settings(home, f'[aliases]\nTpyo = "{right}"')
    pd.testing.assert_frame_equal(rated(home, source)[1], matches)


def test_a_gate_keeps_the_last_good_state_until_changes_are_accepted(home, source):
    matches, results = query(home, "from matches order by all"), read_results(source)
    write_results(source, results[200:])
    assert "--accept-changes" in run_daily(home, source).kept_back["feed"]
    assert query(home, "from matches order by all") == matches
    assert "--accept-changes" in Health.read(home).faults(today())[0]

    run_daily(home, source, accept_changes=True)
    assert value(home, "select count(*) from match_changes where kind = 'removed'") == 200
    assert not Health.read(home).faults(today())


def test_a_vanished_member_is_a_fault(home, source):
    results = read_results(source)
    gone = results["home_team"][0]
    write_results(source, results[(results["home_team"] != gone) & (results["away_team"] != gone)])
    run_daily(home, source, accept_changes=True)
    [fault] = Health.read(home).faults(today())
    assert fault.startswith(f"{gone}, a FIFA member, has vanished")


def test_a_member_that_the_feed_named_once_by_mistake_has_not_vanished(tmp_path):
    home, source = worlds.new_home(tmp_path, worlds.tiny_world())
    with (source / "teams.csv").open("a") as teams:
        teams.write("Idle,IDL,NORTH,True,,\n")
    results = read_results(source)
    for version in (pd.concat([results, results[:1].assign(home_team="Idle")]), results):
        write_results(source, version)
        rated(home, source)
    assert not Health.read(home).faults(today())


def test_a_bad_fifa_table_never_stops_the_ratings(home, source):
    releases = value(home, "select count(*) from fifa_rankings")
    table = source / "fifa_rankings.csv"
    table.write_text(table.read_text().splitlines()[0] + "\n")
    run_daily(home, source, date(2025, 7, 1))
    assert value(home, "select max(snapshot_date) from latest_rankings") == date(2025, 7, 1)
    assert value(home, "select count(*) from fifa_rankings") == releases
    assert value(home, "select outcome from runs where run_id = 2") == "degraded"
    assert "fifa" in Health.read(home).faults(today())[0].lower()
