"""What every sequential system promises: exact restarts, no hindsight, and accounts that add up."""

from dataclasses import asdict, replace
from datetime import date

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from pitchrank.ratings.elo import CLASSIC, WORLD_FOOTBALL, WWR
from pitchrank.ratings.goals import Goals
from pitchrank.ratings.history import KNOWN_ON
from pitchrank.ratings.sequential import Checkpoint, Schedule
from tests.ratings.histories import (
    eventful_history,
    simulated_history,
    squad_values,
    written_history,
)

HISTORY = eventful_history()
HISTORY.matches.loc[7::40, "awarded"] = True
TEAMS = ["Andorra", *Schedule.of(HISTORY.matches).teams]
HISTORY = replace(HISTORY, squads=squad_values(TEAMS, "2023-05", "2025-03"))
SYSTEMS = {"goals": Goals(), "elo": WORLD_FOOTBALL, "elo_classic": CLASSIC, "elo_wwr": WWR}
every_system = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


def views(system, history, start=None):
    """All that a replay shows, by month."""
    shown = {}
    for played in system.replay(history, start):
        estimate = played.estimate()
        shown[played.month] = {
            "account": asdict(played.account()),
            "estimate": asdict(replace(estimate, teams=estimate.teams.to_dict("split"))),
            "state": dict(played.state()),
        }
    return shown


@every_system
@pytest.mark.parametrize("month", [date(2023, 2, 1), date(2024, 3, 1), date(2024, 8, 1)])
def test_a_replay_from_a_saved_checkpoint_is_exact(system, month, tmp_path):
    whole = views(system, HISTORY)
    np.savez(tmp_path / "state.npz", **whole[max(m for m in whole if m < month)]["state"])
    start = Checkpoint(month, dict(np.load(tmp_path / "state.npz")))
    for _ in range(2):  # a replay must leave its checkpoint as it was
        resumed = views(system, HISTORY, start)
        np.testing.assert_equal(resumed, {m: whole[m] for m in whole if m >= month})


@every_system
def test_nothing_is_played_without_a_match(system):
    *_, last = system.replay(HISTORY)
    assert views(system, HISTORY, Checkpoint(date(2026, 1, 1), last.state())) == {}
    assert views(system, HISTORY.before(date(1990, 1, 1))) == {}


@every_system
@pytest.mark.parametrize("cut", [date(2023, 3, 1), date(2024, 3, 1), date(2025, 1, 1)])
def test_rewriting_later_matches_leaves_earlier_months_as_they_were(system, cut):
    matches = HISTORY.matches.copy()
    later = matches.index >= len(HISTORY.before(cut).matches)
    matches.loc[later, ["city", "country", "neutral"]] = "Quito", "Ecuador", False
    matches.loc[later, ["home_score", "home_confederation", "away_confederation"]] = 7, "NEW", ""
    matches.loc[later & (matches.index % 4 == 0), "away_team"] = "Andorra"
    expected = views(system, HISTORY.before(cut))
    for history in (HISTORY, replace(HISTORY, matches=matches)):
        shown = views(system, history)
        np.testing.assert_equal({m: shown[m] for m in shown if m < cut}, expected)


@every_system
def test_a_match_is_forecast_without_its_result(system):
    history = HISTORY.before(date(2024, 4, 1))
    matches = history.matches.copy()
    matches.loc[matches.index[-1], ["home_score", "away_score"]] = 9, 0
    first, second = (
        views(system, each)[date(2024, 3, 1)]["account"]
        for each in (history, replace(history, matches=matches))
    )
    np.testing.assert_equal(
        [first["eve"], first["forecasts"]], [second["eve"], second["forecasts"]]
    )


@every_system
def test_only_the_declared_columns_count(system):
    columns = [KNOWN_ON["matches"], *system.learns_from["matches"]]
    declared = replace(HISTORY, matches=HISTORY.matches[columns])
    np.testing.assert_equal(views(system, declared), views(system, HISTORY))


OUTSIDERS_FIRST = written_history([("A", "B", 3, 0), ("B", "C", 1, 1), ("D", "A", 0, 2)] * 15)
OUTSIDERS_FIRST.matches.loc[2::3, "home_confederation"] = "NORTH"


@every_system
@pytest.mark.parametrize("history", [HISTORY, OUTSIDERS_FIRST], ids=["eventful", "outsiders"])
def test_a_moves_parts_add_up_to_it(system, history):
    schedule, last = Schedule.of(history.matches), np.zeros(0)
    for played in system.replay(history):
        account, sides = played.account(), schedule.sides[played.rows]
        effects = account.effects
        if effects is None:
            effects = np.zeros((len(sides), len(account.ratings)))
            np.put_along_axis(effects, sides, account.changes, axis=1)
        np.testing.assert_array_equal(np.take_along_axis(effects, sides, axis=1), account.changes)
        for team in range(len(last), len(account.ratings)):
            debut, side = np.argwhere(sides == team)[0]
            assert not effects[:debut, team].any()
            last = np.append(last, account.eve[debut, side])
        moves = effects.sum(axis=0) + sum(account.parts.values())
        np.testing.assert_allclose(last + moves, account.ratings, rtol=0, atol=1e-6)
        np.testing.assert_array_equal(played.estimate().teams["rating"], account.ratings)
        last = account.ratings


def test_goals_does_not_depend_on_the_callers_threads():
    history, shown = simulated_history(teams=120, years=1, matches_per_year=1200), []
    for threads in (1, 2):
        with threadpool_limits(threads):
            shown.append([asdict(played.account()) for played in Goals().replay(history)])
    np.testing.assert_equal(*shown)
