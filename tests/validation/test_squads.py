"""Squad values, from the download to the published table; and what a run says of odd scores."""

import gzip
from datetime import UTC, datetime

import pandas as pd
import pytest

from pitchrank.errors import RefusedError
from pitchrank.query import moves
from pitchrank.query.connection import connect
from pitchrank.registry import load_registry
from pitchrank.sources import raw
from pitchrank.sources.feeds import fetch_tables
from pitchrank.sources.squads import SQUAD_SIZE
from pitchrank.steps import backtest, ingest
from pitchrank.steps.month_ends import in_turn
from pitchrank.steps.run import open_run
from pitchrank.validation.squads import review_squads
from tests import worlds
from tests.lean import lean_runs
from tests.ratings.histories import squad_values
from tests.sources.server import serving, status

REGISTRY = load_registry("men")
NOW = datetime(2025, 6, 30, tzinfo=UTC)
NOTHING = squad_values([], "2020", "2020")
PLAYERS = "player_id,name,country_of_citizenship\n"
VALUATIONS = "player_id,date,market_value_in_eur\n"
TABLE = "date,team,value\n2020-01-01,Peru,5\n2020-02-01,Peru,6\n"


@pytest.fixture
def judge(tmp_path):
    def run(files, stored=NOTHING):
        kept = []
        for name, text in files.items():
            zipped = name.endswith(".gz") and isinstance(text, str)
            content = text.encode() if isinstance(text, str) else text
            kept.append(
                raw.store(tmp_path, name, name, gzip.compress(content) if zipped else content)
            )
        return review_squads(kept, REGISTRY, stored, NOW)

    return run


def test_a_squad_is_its_dearest_players_at_their_latest_fresh_valuations(judge):
    crowd = range(10, 12 + SQUAD_SIZE)
    players = PLAYERS + '1,A,"Korea, South"\n2,B,\n3,C,Atlantis\n'
    players += "".join(f"{n},P,Peru\n" for n in crowd)
    valuations = VALUATIONS + "1,2020-01-31,100\n1,2020-03-01,70\n2,2022-01-15,9\n3,2020-01-01,9\n"
    valuations += "".join(f"{n},2021-12-05,{n}\n" for n in crowd)
    judged = judge({raw.PLAYERS: players, raw.VALUATIONS: valuations})
    values = judged.rows.set_index(["team", "value_date"])["value"]
    korea = values["South Korea"]
    assert korea.iloc[:3].to_dict() == dict(
        zip(pd.date_range("2020-02", periods=3, freq="MS"), [100, 100, 70], strict=True)
    )
    assert korea.index[-1] == pd.Timestamp("2021-08-01")
    assert values["Peru"].to_dict() == {pd.Timestamp("2022-01-01"): sum(crowd[2:])}
    assert judged.quarantine["raw_text"].tolist() == ["3,C,Atlantis"]


def test_bad_rows_are_held_back_with_their_reasons(judge):
    bad = {
        "soon,Peru,1": "impossible date",
        "2026-01-01,Peru,1": "value dated over a month ahead",
        "2020-01-01,Atlantis,1": "team not in the registry",
        "2020-01-01,Chile,lots": "value not a number from 0 to 100 billion",
        "2020-01-01,Fiji,1": "two values for one day",
        "2020-01-01,Fiji,2": "two values for one day",
    }
    judged = judge({raw.SQUAD_VALUES: TABLE + "\n".join(bad) + "\n"})
    assert dict(judged.quarantine[["raw_text", "reason"]].to_numpy()) == bad
    assert judged.rows["value"].tolist() == [5, 6]
    assert NOW.date() < judged.recheck_on


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({raw.SQUAD_VALUES: "date,team,value\n"}, "no squad"),
        ({raw.SQUAD_VALUES: TABLE + "2020-01-01,Chile,-1\n" * 20}, "20 rows are invalid"),
        ({raw.SQUAD_VALUES: TABLE.replace("Peru", "Arsenal")}, "not in the registry"),
        ({raw.SQUAD_VALUES: TABLE}, "--accept-changes"),
        ({raw.PLAYERS: PLAYERS, raw.VALUATIONS: VALUATIONS}, "no squad"),
        ({raw.PLAYERS: gzip.compress(PLAYERS.encode())[:-9], raw.VALUATIONS: ""}, "cut off"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(judge, files, cause):
    with pytest.raises(RefusedError, match=cause):
        judge(files, stored=squad_values(["Peru"], "2020-01", "2020-03"))


def test_the_default_feed_asks_only_for_what_has_changed_and_may_fail(tmp_path):
    with serving() as server:
        paths = [f"/squads/{name}" for name in (raw.PLAYERS, raw.VALUATIONS)]
        server.routes = dict.fromkeys(paths, b"x")

        def get(dataset="men"):
            server.log.clear()
            delivery = fetch_tables(dataset, server.settings(), tmp_path)
            return delivery, [code for path, code in server.log if path in paths]

        assert [get(dataset)[1] for dataset in ("men", "men", "women")] == [
            [200] * 2,
            [304] * 2,
            [],
        ]
        server.routes[paths[1]] = status(403)
        delivery = get()[0]
        assert not delivery.squads
        assert "403" in delivery.squads_problem


def test_the_real_valuations_add_up_to_about_the_benchmarks_values(shared, tmp_path):
    with serving() as server:
        server.add_folder(shared / "reference" / "transfermarkt", "/squads")
        delivery = fetch_tables("men", server.settings(), tmp_path)
    judged = review_squads(delivery.squads, REGISTRY, NOTHING, NOW)
    theirs = pd.read_csv(shared / "data/men/squad_values.csv", parse_dates=["date"])
    both = judged.rows.merge(theirs, left_on=["value_date", "team"], right_on=["date", "team"])
    assert len(both) > 0.99 * len(theirs)
    assert 1 <= (both["value_x"] / both["value_y"]).median() < 1.2
    assert len(judged.quarantine) < 10


@pytest.fixture(scope="module")
def valued(tmp_path_factory):
    """A run on a world with squad values, whose last match has a mistyped edit."""
    world = worlds.small_world()
    home, source = worlds.new_home(tmp_path_factory.mktemp("valued"), world)
    values = squad_values(world.teams["team"], "2023-01", "2025-01")
    values.to_csv(source / raw.SQUAD_VALUES, index=False)
    results = worlds.read_results(source)
    results[-1:].assign(home_score="31", action="correct").to_csv(home.edits, index=False)
    with lean_runs("goals"):
        return home, source, worlds.run_daily(home, source), values


def test_values_are_published_dated_and_given_as_a_reason(valued):
    home, _, run, values = valued
    assert worlds.value(home, "select count(team_id) from squad_values") == len(values)
    assert any("2025-01-01" in warning for warning in run.health.warnings(worlds.END))
    with connect(home) as db:
        assert "squads" in [row["part"] for row in moves.why(db, values["team"][0]).rows]


def test_a_score_next_to_impossible_is_reported_on_the_first_run(valued):
    home, _, run, _ = valued
    message = worlds.value(home, "select message from notices where kind = 'unlikely_score'")
    assert " 31-" in message
    assert f"Notice: {message}" in run.summary


def test_a_backtest_from_the_eve_gives_the_forecasts_that_rated_the_matches(valued):
    home, since = valued[0], worlds.END.replace(month=3, day=10)
    with open_run(home, "backtest", worlds.END) as run:
        found = backtest.walk_forward(
            run, "goals", run.systems["goals"], since, worlds.END, in_turn, eve=True
        )
    sql = "select p_home from match_ratings where system = 'goals' and match_date >= $since"
    stored = sorted(p for (p,) in worlds.query(home, sql, since=since))
    assert sorted(found["p_home"]) == pytest.approx(stored, abs=5e-5)


def test_the_stored_values_outlive_a_broken_file_and_a_missing_one(valued, tmp_path):
    home, source, _, values = valued
    with open_run(worlds.copy_home(home, tmp_path / "copy"), "ingest") as run:
        (source / raw.SQUAD_VALUES).write_text("<html>Sign in</html>")
        ingest.store_squads(run, ingest.download_feed(run, str(source)), accept_changes=False)
        assert run.assess()["outcome"] == "degraded"
        (source / raw.SQUAD_VALUES).unlink()
        ingest.store_squads(run, ingest.download_feed(run, str(source)), accept_changes=False)
        assert run.assess()["outcome"] == "succeeded"
        assert len(run.history.squads) == len(values)
