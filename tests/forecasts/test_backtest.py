"""Nothing sees its future, through the cut that every run uses."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

from pitchrank.steps.backtest import walk_forward
from pitchrank.steps.month_ends import in_turn
from pitchrank.steps.restate import restate
from pitchrank.steps.run import open_run
from pitchrank.warehouse import restated
from tests import worlds

CUT = date(2024, 4, 1)
MONTHS = [date(2024, 3, 1), CUT, date(2024, 5, 1)]
BY_MONTH = ("restated_ratings", "rating_changes", "match_ratings", "telling_matches")
CITIES = {"Lima": "Peru", "La Paz": "Bolivia", "Oslo": "Norway", "Tokyo": "Japan"}


def with_cities(results, turn):
    """Real grounds, which `turn` deals out among the hosts."""
    hosts = pd.factorize(results["country"], sort=True)[0]
    cities = pd.Series(np.array(list(CITIES))[(hosts + turn) % len(CITIES)], results.index)
    return results.assign(city=cities, country=cities.map(CITIES))


def restated_world(root, rewrite):
    home, source = worlds.new_home(root)
    results = worlds.read_results(source)
    usual = with_cities(results, 0)
    if rewrite:
        # The month's own fixtures stay, so that its forecasts can be compared.
        played, later = usual["date"] >= str(CUT), usual["date"] >= str(MONTHS[2])
        usual[later] = with_cities(results, 1)[later]
        usual.loc[later, "tournament"] = "FIFA World Cup"
        usual.loc[later & (usual.index % 5 == 0), "home_team"] = "Newcomer"
        usual.loc[played, "home_score"] = (usual["home_score"].astype(int) + 2).astype(str)
        releases = pd.read_csv(source / "fifa_rankings.csv")
        new = releases["release_date"] >= str(CUT)
        releases.loc[new, ["rank", "points"]] = [17, 3000] - releases.loc[new, ["rank", "points"]]
        releases.to_csv(source / "fifa_rankings.csv", index=False)
        teams = pd.read_csv(source / "teams.csv", dtype=str)
        moved = teams[:1].assign(confederation="EAST", start_date=str(MONTHS[2]))
        teams.loc[0, "end_date"] = "2024-04-30"
        pd.concat([teams, moved]).to_csv(source / "teams.csv", index=False)
    worlds.write_results(source, usual)
    with open_run(home, "weekly", worlds.END) as run:
        worlds.store(run, source)
        for part in ("table", "backtest"):
            restated.request(run.db, "performance", part, MONTHS)
        restate(run, in_turn)
        tables = {name: run.db.frame(f"from {name} order by all") for name in BY_MONTH}
        tables["backtest"] = run.db.frame(
            "select system, month, match_date, home_team, away_team, p_home, p_draw, p_away"
            " from backtest_forecasts join matches using (match_id) order by all"
        )
        tables["command"] = pd.concat(
            walk_forward(run, name, system, CUT, date(2024, 4, 30), in_turn)
            for name, system in run.systems.items()
        )
    return tables


@pytest.fixture(scope="module")
def usual(tmp_path_factory):
    return restated_world(tmp_path_factory.mktemp("usual"), rewrite=False)


@pytest.fixture(scope="module")
def rewritten(tmp_path_factory):
    return restated_world(tmp_path_factory.mktemp("rewritten"), rewrite=True)


@pytest.mark.parametrize("table", [*BY_MONTH, "backtest"])
def test_rewriting_the_future_changes_nothing_before_it(usual, rewritten, table):
    first_change = pd.Timestamp(MONTHS[2] if table == "backtest" else CUT)
    ours, theirs = (
        frame[frame["month"] < first_change].reset_index(drop=True)
        for frame in (usual[table], rewritten[table])
    )
    assert len(ours) > 100
    pd.testing.assert_frame_equal(ours, theirs, check_exact=True)
    assert not usual[table].equals(rewritten[table])


def test_the_command_forecasts_what_the_scoreboard_holds(usual):
    stored = usual["backtest"][usual["backtest"]["month"] == pd.Timestamp(CUT)]
    columns = list(stored.drop(columns="month"))
    assert stored["system"].nunique() == 6
    given = usual["command"][columns].sort_values(columns)
    assert given.to_numpy().tolist() == stored[columns].to_numpy().tolist()
