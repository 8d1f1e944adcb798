"""The guard holds back what new matches and settings do not explain."""

import pandas as pd
import pytest

from pitchrank.errors import RefusedError
from pitchrank.flows.ingest import ingest
from pitchrank.flows.refit import refit
from pitchrank.health import Health
from tests import worlds
from tests.steps.test_undoing import SCORES, retract, shown
from tests.worlds import END, read_results, run_daily, value, write_results

pytestmark = pytest.mark.lean("goals", "elo")


def spoil_the_leader(home):
    source = home.folder / "simulated"
    results = read_results(source)
    best = value(home, "select team from latest_rankings where system = 'elo' and rank = 1")
    results.loc[results.index[results["home_team"] == best][-3:], SCORES] = ["0", "7"]
    write_results(source, results)
    return source, best


def test_a_revision_that_passes_the_gates_but_moves_a_team_far_is_held_back(home):
    source, best = spoil_the_leader(home)
    before, good = home.current.resolve(), shown(home)
    for _ in range(2):
        with pytest.raises(RefusedError, match=f"held back.*{best} -.*--accept-changes"):
            run_daily(home, source)
    assert home.current.resolve() == before and "held back" in Health.read(home).faults(END)[0]
    run_daily(home, source, accept_changes=True)
    assert value(home, "select max(revision) from latest_rankings") == 2
    assert not any("held back" in fault for fault in Health.read(home).faults(END))

    # The download came with a run that was held back, and goes with the run that let it through.
    retract(home, 4)
    assert shown(home) == good
    with pytest.raises(RefusedError, match="held back"):
        run_daily(home, source)


def test_an_edit_explains_its_own_moves_and_no_others_of_the_same_team(home):
    source = home.folder / "simulated"
    results = read_results(source)
    _, best = spoil_the_leader(home)
    own = results[results["home_team"] == best]
    own[:1].assign(home_score="9", action="correct").to_csv(home.edits, index=False)
    with pytest.raises(RefusedError, match=f"explains: {best} -"):
        run_daily(home, source)
    write_results(source, results)
    own[-3:].assign(home_score="0", away_score="7", action="correct").to_csv(
        home.edits, index=False
    )
    run_daily(home, source)
    assert (
        value(home, "select rank from latest_rankings where system = 'elo' and team = $t", t=best)
        > 1
    )


def test_a_changed_setting_explains_its_own_moves(home):
    worlds.add_settings(home, "[systems.elo]\nk_by_class = { friendly = 300 }")
    run_daily(home, home.folder / "simulated")
    assert value(home, "select max(revision) from latest_rankings where system = 'elo'") == 2


@pytest.mark.parametrize("change", ["alias", "setting", "class", "code"])
def test_a_change_of_settings_or_code_lets_no_bad_download_through(home, monkeypatch, change):
    source, best = spoil_the_leader(home)
    settings = {
        "alias": f'[aliases]\nMalabo = "{best}"',
        "setting": "[systems.elo]\nk = 31\n[systems.goals]\nmemory_years = 31",
        "class": '[tournaments]\n"Moon Cup" = "friendly"',
    }
    worlds.add_settings(home, settings.get(change, ""))
    if change == "code":
        monkeypatch.setattr("pitchrank.ratings.system.code_key", lambda: "upgraded")
    for _ in range(2):
        with pytest.raises(RefusedError, match=f"held back.*{best} -"):
            run_daily(home, source)


def test_a_refit_alone_fits_nothing_that_is_held_back(prefect, home):
    source, _ = spoil_the_leader(home)
    ingest(str(home.root), source=str(source))
    with pytest.raises(RefusedError, match="held back"):
        refit(str(home.root))
    assert Health.read(home).fits == []


def test_an_alias_explains_its_moves_when_it_comes_and_when_it_goes(tmp_path):
    home, source = worlds.new_home(tmp_path)
    results, usual = read_results(source), home.settings.read_text()
    team = results["home_team"][0]
    routs = results[(results["home_team"] != team) & (results["away_team"] != team)][-5:]
    routs = routs.assign(home_team="Guest", home_score="0", away_score="11")
    write_results(source, pd.concat([results, routs]))
    rating = "select rating from latest_rankings where system = 'elo' and team = $team"
    ratings = []
    for alias in ("", f'[aliases]\nGuest = "{team}"', ""):
        home.settings.write_text(usual + alias)
        run_daily(home, source)
        ratings.append(value(home, rating, team=team))
    assert ratings[0] == ratings[2] > ratings[1] + 120
