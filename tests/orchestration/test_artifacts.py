import os
from dataclasses import replace

import pytest

from pitchrank.flows.weekly import weekly
from pitchrank.home import Home
from pitchrank.orchestration import artifacts
from pitchrank.query.connection import connect
from pitchrank.sources.simulator import simulate
from pitchrank.steps.demo import settle
from tests.orchestration.prefect_api import PrefectApi

pytestmark = pytest.mark.lean("goals", "elo")
NAMES = ["<script>", "'; drop table", "=1+1", "[a](b) **c** | d"]


@pytest.fixture(scope="module")
def runs(prefect, tmp_path_factory):
    """A home, and the artifacts of its first run and of one with a correction and two bad rows."""
    world = simulate(teams=16, years=5, matches_per_year=120)
    names = dict(zip(world.teams["team"], NAMES, strict=False))
    world = replace(
        world,
        teams=world.teams.replace(names),
        matches=world.matches.replace(names),
        releases=world.releases.replace(names),
    )
    home = Home.at(tmp_path_factory.mktemp("artifacts"))
    source = settle(home, world)
    api = PrefectApi(os.environ["PREFECT_API_URL"])

    def run():
        state = weekly(str(home.root), source=str(source), refit=False, return_state=True)
        state.result()
        return api.artifacts({"id": str(state.state_details.flow_run_id)})

    first = run()
    world.matches.loc[world.matches.index[-2:], "home_score"] = [7, 37]
    world.write(source)
    with (source / "results.csv").open("a") as results:
        results.write(f"never,<script>,=1+1,1,0,{','.join(['x' * 150] * 3)},FALSE\n")
    return home, first, run()


def test_the_top_20_is_the_published_ranking_with_its_dates(runs):
    home, _, last = runs
    with connect(home) as db:
        ranking = db.rows(
            "select * from latest_rankings join systems using (system)"
            " where is_default order by rank, team"
        )
    top = last["men-top-20"]
    assert [row["team"] for row in top["rows"]] == [row["team"] for row in ranking]
    assert str(ranking[0]["last_match_date"]) in top["description"]
    assert str(ranking[0]["fifa_release_date"]) in top["description"]


def test_names_stay_in_cells_and_out_of_markdown(runs):
    _, first, last = runs
    assert set(NAMES) <= {row["team"] for row in last["men-top-20"]["rows"]}
    descriptions = " ".join(one["description"] for one in [*first.values(), *last.values()])
    assert not any(name in descriptions for name in NAMES)


def test_changes_are_those_of_the_run_and_bounded(runs):
    home, first, last = runs
    with connect(home) as db:
        stored = db.value("select count(*) from matches")
    assert len(first["men-changes"]["rows"]) == artifacts.MAX_ROWS
    assert f"added: {stored + 1:,}" in first["men-changes"]["description"]
    rows = {row["kind"]: row for row in last["men-changes"]["rows"]}
    assert "waits for a second source" in rows["waiting_result"]["now"]
    assert " 37-" in rows["waiting_result"]["now"] and not rows["removed"]["now"]
    assert " 7-" in rows["corrected"]["now"] and " 7-" not in rows["corrected"]["was"]


def test_a_quarantined_row_is_shown_cut_short(runs):
    _, _, last = runs
    [row] = last["men-quarantine"]["rows"]
    assert row["raw_text"].startswith("never,<script>,=1+1")
    assert len(row["raw_text"]) == artifacts.MAX_CELL_LENGTH
