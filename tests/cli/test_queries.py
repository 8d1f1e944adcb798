import csv
import io
import json
import subprocess
import sys

import pandas as pd
import pytest

from pitchrank.errors import PitchrankError
from pitchrank.home import Home
from pitchrank.reader import Rankings
from tests import worlds
from tests.commands import command_line, pitchrank
from tests.lean import lean_runs
from tests.worlds import query, value

HOSTILE = ["<script>alert(1)</script>", "'; drop table matches; --", "=1+1", "[red]\x1b[2Jx[/red]"]
HEAVY = {"prefect", "great_expectations", "cmdstanpy", "pandas"}


@pytest.fixture(scope="module")
def teams(demo_home):
    return [team for (team,) in query(demo_home, "select team from teams order by team")]


def rows(home, *arguments):
    return json.loads(pitchrank(home, *arguments, "--format", "json").stdout)


def test_the_table_is_the_database_in_every_format(demo_home):
    stored = query(
        demo_home, "select rank, team, rating from latest_rankings where system = 'goals'"
    )
    assert [(r["rank"], r["team"], r["rating"]) for r in rows(demo_home, "table")] == stored
    as_csv = pitchrank(demo_home, "table", "--top", 3, "--format", "csv")
    assert pd.read_csv(io.StringIO(as_csv.stdout))["team"].tolist() == [r[1] for r in stored[:3]]
    shown = pitchrank(demo_home, "table", "--top", 1).stdout
    assert stored[0][1] in shown and stored[1][1] not in shown
    assert "Matches to" in shown and "FIFA's release of" in shown


def test_the_table_of_a_past_date_and_one_confederation(demo_home):
    day = value(demo_home, "select min(match_date) + 400 from matches")
    listed = rows(demo_home, "table", "--system", "elo", "--date", day, "--confederation", "north")
    assert {(row["confederation"], row["snapshot_date"]) for row in listed} == {("NORTH", str(day))}


def test_a_month_means_its_end(demo_home):
    day = value(demo_home, "select last_day(min(match_date) + 400) from matches")
    [first] = rows(demo_home, "table", "--date", f"{day:%Y-%m}", "--top", 1)
    assert (first["system"], first["snapshot_date"]) == ("goals", str(day))
    assert first["rating_low"] < first["rating"] < first["rating_high"]


def test_why_prints_an_account(demo_home, teams):
    shown = pitchrank(demo_home, "why", teams[0]).stdout
    assert f"{teams[0]} by goals in" in shown and "Old form fading" in shown


def test_any_result_can_be_json(demo_home):
    listed = rows(demo_home, "sql", "select map {date '2020-01-01': ['nan'::double]} as a, 1 as a")
    assert [list(row.values()) for row in listed] == [[{"2020-01-01": [None]}, 1]]


def test_predict_takes_codes_and_any_case_and_agrees_with_sql(demo_home, teams):
    [given] = rows(demo_home, "predict", teams[0].upper().replace("A", "Á"), "xab")
    [neutral] = rows(demo_home, "predict", *teams[:2], "--neutral")
    in_sql = "select p_home, score_1 from forecast('XAA', $away) where system = 'goals'"
    stored = query(demo_home, in_sql, away=teams[1].lower())
    assert stored == [(round(given["p_home"], 4), given["score_1"])]
    assert given["p_home"] > neutral["p_home"]
    assert f"{given['p_draw']:.1%}  draw" in pitchrank(demo_home, "predict", *teams[:2]).stdout


def test_team_movers_and_compare(demo_home, teams):
    shown = pitchrank(demo_home, "team", teams[0]).stdout
    assert all(part in shown for part in ("performance", "Month by month", "Opponent"))
    played = value(demo_home, "select count(*) from team_matches where team = $t", t=teams[0])
    assert len(rows(demo_home, "team", teams[0], "--matches")) == played
    moves = [row["rating_change"] for row in rows(demo_home, "movers", "--top", 2)]
    assert moves[0] > 0 > moves[-1] and len(moves) <= 4
    disputed = rows(demo_home, "compare")
    assert disputed[0]["verdict"] == "underrated" and disputed[0]["rank"] < disputed[0]["fifa_rank"]
    for row in disputed:
        inside = row["rank_low"] <= row["fifa_rank"] <= row["rank_high"]
        assert row["fifa_outside_interval"] is not inside


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["table", "--system", "magic"], "Choose from: goals"),
        (["table", "--date", "1950-01-01"], "the first match was on"),
        (["table", "--date", "2025-01", "--published"], "Nothing had been published"),
        (["movers", "--month", "2025-01", "--from", "2024-01"], "not both"),
        (["table", "--confederation", "UEFA"], "NORTH"),
        (["predict", "XAA", "xaa"], "two different teams"),
        (["sql", "selec 1"], "syntax error"),
        (["sql", "drop table matches"], "read-only"),
    ],
)
def test_a_mistake_gets_one_message(demo_home, arguments, message):
    failed = pitchrank(demo_home, *arguments, code=1)
    assert message in failed.stderr and not failed.stdout


@pytest.mark.parametrize("name", ["~$open in Excel.csv", "Spain, France, " * 20])
def test_any_text_in_place_of_a_file_gets_a_message(demo_home, name):
    rankings = Rankings(demo_home.root)
    for ask in (rankings.simulate, rankings.predict_file, lambda x: rankings.seeding(among=x)):
        with pytest.raises(PitchrankError, match=r"There is no|cannot be read"):
            ask(name)


def test_an_unknown_team_gets_suggestions(demo_home, teams):
    assert f"Did you mean {teams[3]}" in pitchrank(demo_home, "team", teams[3][:-1], code=1).stderr


def test_an_empty_home_says_what_to_do(tmp_path):
    for command in ("table", "report"):
        assert "pitchrank run" in pitchrank(Home.at(tmp_path), command, code=1).stderr
    assert "pitchrank run" in pitchrank(Home.at(tmp_path), "status", code=1).stdout
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "arguments",
    [
        ["table"],
        ["team", "XAA"],
        ["movers"],
        ["why", "XAA"],
        ["compare"],
        ["records"],
        ["predict", "XAA", "XAB", "--tournament", "Friendly", "--knockout"],
        ["fixtures"],
        ["status"],
        ["sources"],
    ],
)
def test_looking_imports_nothing_heavy(demo_home, arguments):
    command = [sys.executable, "-X", "importtime", *command_line(demo_home, *arguments)]
    trace = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in trace.splitlines()}
    assert "typer" in imported and not imported & HEAVY


def test_hostile_names_stay_text(tmp_path):
    home, source = worlds.new_home(tmp_path)
    results = worlds.read_results(source)
    added = results[-4:].assign(home_team=HOSTILE, tournament=HOSTILE)
    worlds.write_results(source, pd.concat([results, added]))
    with lean_runs("goals", "elo"):
        worlds.run_daily(home, source)
    sql = "select home_team from matches where home_team = tournament order by all"
    assert {row["home_team"] for row in rows(home, "sql", sql)} == set(HOSTILE)
    shown = pitchrank(home, "sql", sql).stdout
    assert all(name in shown for name in [*HOSTILE[:3], "[red]"]) and "\x1b" not in shown
    cells = list(csv.reader(io.StringIO(pitchrank(home, "sql", sql, "--format", "csv").stdout)))
    assert ["'=1+1"] in cells
    assert len(rows(home, "team", HOSTILE[1], "--matches")) == 1


def test_the_reader_gives_typed_frames(demo_home, teams):
    rankings = Rankings(demo_home.root)
    table = rankings.table(top=5)
    assert table["rank"].tolist() == [1, 2, 3, 4, 5]
    assert table["snapshot_date"].dtype.kind == "M" and "Matches to" in table.attrs["notes"][0]
    assert len(rankings.team(teams[0])) > 50
    assert rankings.matches(teams[0])["elo_change"].notna().all()
    assert rankings.movers("elo")["rating_change"].is_monotonic_decreasing
    assert rankings.compare()["fifa_gap"].is_monotonic_decreasing
    assert rankings.predict("XAA", "XAB")[["p_home", "p_draw", "p_away"]].sum(
        axis=None
    ) == pytest.approx(1)
    assert rankings.sql("from teams where team = $name", name=teams[2])["fifa_code"][0] == "XAC"
    with pytest.raises(PitchrankError, match="No team"):
        rankings.team("Atlantis")
