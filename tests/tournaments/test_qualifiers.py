from collections import Counter
from datetime import date, timedelta
from itertools import permutations

import numpy as np
import pytest

from pitchrank.cli.programme import FIXTURES
from pitchrank.errors import PitchrankError
from pitchrank.text import chance_text
from pitchrank.tournaments import files, pots, timetable
from pitchrank.tournaments.played import Meeting
from pitchrank.tournaments.seating import NotYetKnownError
from pitchrank.tournaments.simulated_matches import NOBODY, MatchSimulator
from pitchrank.tournaments.simulator import REMOTE
from tests.tournaments import cups
from tests.tournaments.cups import as_feed, chances, finish, on, play, results, saved, sure, written

GROUPS = '[groups]\nA = ["P", "Q", "R"]\nB = ["S", "T", "U"]\n'
IN_ORDER = [("P", "Q", 1, 0), ("P", "R", 1, 0), ("Q", "R", 1, 0)]
IN_ORDER += [("S", "T", 1, 0), ("S", "U", 3, 0), ("T", "U", 2, 0)]
UNDECIDED = """
groups = { A = ["winner 1", "R", "S"] }
rounds = [{ name = "first", legs = 2, ties = [{ id = 1, home = "P", away = "Q" }] }]
"""
PLAY_OFFS = """
[[rounds]]
name = "play_off"
legs = 2
ties = [["1B", "3A"]]
[[rounds]]
name = "final"
ties = [["1A", "2A"]]
"""


@pytest.mark.parametrize(
    ("picks", "teams"),
    [
        ('"1*"', "PS"),
        ('["1*", { best = 1, of = "2*" }]', "PST"),
        ('{ worst = 1, of = "3A/B" }', "U"),
        ("{ best = 3 }", "PST"),
        ('["hosts", { per_group = 2 }]', "PRSTV"),
        ('["Q", { per_group = 2 }]', "PQST"),
        ('{ per_group = 1, except = "P" }', "QS"),
        ('{ best = 1, of = ["P", "Q", "R", "U"], except = "top" }', "Q"),
        ('["top", "V"]', "PSV"),
    ],
)
def test_an_outcome_goes_to_the_teams_that_it_names(tmp_path, picks, teams):
    hosts = 'hosts = ["R", "V"]\n' * ("hosts" in picks)
    plan = written(tmp_path, f'{hosts}{GROUPS}[outcomes]\ntop = "1*"\n"Go on" = {picks}')
    assert plan.stages == ["top", "go_on"]
    assert sure(play(plan, results(*IN_ORDER)), "go_on") == set(teams)


def test_euro_2028_waits_for_its_fixtures_and_then_fills_its_places():
    path = files.SHIPPED / "euro-2028-qualifying.toml"
    teams = [f"Team {number}" for number in range(50)]
    for at, host in zip((7, 15, 31, 39), files.read(path).hosts, strict=True):
        teams.insert(at, host)
    groups = np.split(teams, np.cumsum([4] * 6 + [5] * 5))
    fixtures = [
        Meeting(date(2027, 9, 1), *pair) for g in groups for pair in permutations(g.tolist(), 2)
    ]
    with pytest.raises(NotYetKnownError, match="172 matches that the sources have, of 49 teams"):
        cups.read(path, fixtures[:-20])
    done = play(cups.read(path, fixtures), fixtures)
    direct, kept, qualify, play_off = done.outlook.stages.values()
    assert qualify == pytest.approx(direct + kept, abs=1e-6)
    assert direct.sum() == pytest.approx(20) and 1 < kept.sum() < 2 + 1e-6
    assert {done.plan.teams[at] for at in np.flatnonzero(kept)} == done.plan.hosts
    assert 2 < play_off.sum() <= 4


def test_a_play_off_need_lead_nowhere(tmp_path):
    known = results(*IN_ORDER, ("S", "R", 2, 0), ("R", "S", 1, 0))
    done = play(written(tmp_path, GROUPS + PLAY_OFFS), known)
    assert sure(done, "win_play_off") == {"S"} and 0 < chances(done)["Q"] < 1
    named = '[outcomes]\npromoted = { of = "winner play_off", except = "3A" }\n'
    named += 'relegated = { of = "loser play_off", except = "1B" }'
    plan = written(tmp_path, GROUPS + PLAY_OFFS + named)
    done = play(plan, known)
    assert (sure(done, "promoted"), sure(done, "relegated")) == ({"S"}, {"R"})
    done = play(plan, known[:-2])
    assert 0 < chances(done, "promoted")["S"] == chances(done, "relegated")["R"] < 1


def test_a_place_in_a_group_goes_to_the_winner_of_a_tie(tmp_path):
    done = play(written(tmp_path, UNDECIDED), runs=50_000)
    plays, wins = chances(done, "groups"), chances(done)
    assert (plays["P"] + plays["Q"], plays["R"]) == (pytest.approx(1), 1)
    settled = play(written(tmp_path, '[groups]\nA = ["R", "S", "P"]'), runs=50_000)
    assert wins["P"] / plays["P"] == pytest.approx(chances(settled)["P"], abs=0.015)

    known = results(("P", "Q", 0, 1), ("Q", "P", 1, 0), ("Q", "R", 1, 0), ("S", "Q", 0, 1))
    assert sure(play(written(tmp_path, UNDECIDED, known), known), "win") == {"Q"}


def test_ties_are_taken_from_the_fixtures(tmp_path):
    text = 'rounds = [{ name = "only", ties = [["?", "?"], ["?", "S"]] }]'
    known = results(("S", "R", 1, 0), ("P", "Q", 0, 1))
    assert sure(play(written(tmp_path, text, known), known), "win") == {"Q", "S"}
    with pytest.raises(NotYetKnownError, match="lack 1 of the 2 ties"):
        written(tmp_path, text, known[:1])


def test_a_shoot_out_settles_a_final(tmp_path):
    plan = written(tmp_path, 'rounds = [{ name = "final", ties = [["P", "Q"]] }]')
    assert sure(play(plan, results(("P", "Q", 1, 1, "Q"))), "win") == {"Q"}


def test_a_withdrawn_team_gives_a_walkover(tmp_path):
    text = 'teams.P.withdrawn = true\nrounds = [{ name = "final", ties = [["P", "Q"]] }]'
    assert sure(play(written(tmp_path, text)), "win") == {"Q"}


def test_a_team_with_no_home_loses_its_advantage(tmp_path):
    text = '[groups]\nA = ["P", "Q"]\n[group_stage]\nlegs = 2\n'
    usual = chances(play(written(tmp_path, text), runs=50_000))["P"]
    away = play(written(tmp_path, text + "[teams]\nP.neutral_ground = true"), runs=50_000)
    fixture = [Meeting(date(2030, 6, 1), "P", "Q", neutral=True)]
    moved = play(written(tmp_path, text), fixture, runs=50_000)
    assert chances(moved)["P"] == pytest.approx(chances(away)["P"], abs=0.012)
    assert chances(away)["P"] < usual - 0.03


def test_a_draw_keeps_confederations_apart_and_is_otherwise_even(tmp_path):
    text = """
    pots = { 1 = ["X2", "Y1"], 2 = ["X3", "Y2", "Z1"] }
    groups = { A = ["X1", "pot 2"], B = ["pot 1", "pot 2"], C = ["pot 1", "pot 2"] }
    outcomes = { with_x1 = { of = ["1A", "2A"] } }
    group_stage = { confederations_apart = true }
    """
    plan = written(tmp_path, text)
    drawn = pots.ballots(plan, {team: team[0] for team in plan.teams}, np.random.default_rng(0))
    seen = Counter(zip(*(each.tolist() for each in drawn.values()), strict=True))
    # Y1 must meet X3, and X1 and X2 share Y2 and Z1. Either of pot 1 may be in group B.
    assert [count / seen.total() for count in seen.values()] == pytest.approx([0.25] * 4, abs=0.03)
    assert all(ballot[2] != 0 for ballot in seen)
    free = chances(play(written(tmp_path, text.replace("true", "false"))), "with_x1")
    assert [free[team] for team in ("X1", "X3", "Y2")] == pytest.approx([1, 1 / 3, 1 / 3], abs=0.03)
    real = results(("X1", "Z1"), ("X2", "Y2"), ("X3", "Y1"))
    assert sure(play(written(tmp_path, text, real), real), "with_x1") == {"X1", "Z1"}


@pytest.mark.parametrize("seed", range(6))
def test_nothing_that_can_happen_is_called_impossible(tmp_path, seed):
    """Where some teams are far too weak to win a run, against a world in which all are alike."""
    text = """
    groups = { A = ["P", "Q", "R", "S"], B = ["T", "U", "V"] }
    rounds = [
        { name = "semi", ties = [
            { id = 1, home = "1A", away = "2*" }, { id = 2, home = "1B", away = "W" },
        ] },
        { name = "final", ties = [["winner 1", "winner 2"]] },
    ]
    group_stage.tie_breakers = ["head_to_head_points", "goal_difference"]
    [outcomes]
    qualify = ["R", { per_group = 2 }]
    spare = { best = 1, of = "3*", except = "qualify" }
    win = "winner final"
    """
    plan, rng = written(tmp_path, text), np.random.default_rng(seed)
    pairs = ["PQ", "RS", "TU", "PR", "QS", "TV", "PS", "UV", "QR"][: 4 + seed]
    known = results(*((*pair, *rng.integers(3, size=2).tolist()) for pair in pairs))
    gaps = 60.0 * np.arange(len(plan.teams))[:, None]
    lopsided, even = (play(plan, known, errors=each).outlook for each in (-30 * gaps, gaps))
    said = np.column_stack([*lopsided.stages.values(), lopsided.positions])
    fair = np.column_stack([*even.stages.values(), even.positions])
    assert ((said == 0) == (fair == 0)).all() and ((said == 1) == (fair == 1)).all()
    assert ((said == REMOTE) & (fair > 0.001)).any()


def test_what_the_points_have_settled_is_certain(tmp_path):
    plan = written(tmp_path, GROUPS + '[outcomes]\nqualify = "1*"')
    through = chances(play(plan, results(*IN_ORDER[:2], ("S", "T", 9, 0))), "qualify")
    assert [through[team] for team in "PQR"] == [1, 0, 0] and 0 < through["T"] < 0.01


@pytest.mark.parametrize(("first", "wins"), [("head_to_head_points", 1), ("goals", 1 - REMOTE)])
def test_a_lead_that_only_goals_could_undo_is_not_certain(tmp_path, first, wins):
    text = f'groups.A = ["P", "Q", "R", "S"]\ngroup_stage.tie_breakers = ["{first}"]'
    known = results(("P", "Q", 30, 0), ("P", "R", 1, 0), ("Q", "S", 1, 0), ("R", "S", 0, 0))
    assert chances(play(written(tmp_path, text), known))["P"] == wins


def test_only_what_is_settled_prints_as_none_or_all():
    shown = [chance_text(chance) for chance in (0, REMOTE, 0.0006, 0.5, 0.9996, 1)]
    assert shown == ["0%", "<0.1%", "0.1%", "50.0%", ">99.9%", "100%"]
    row = {"p_home": 0.997, "p_draw": 0.002, "p_away": 0.001, "p_home_through": 0.999}
    cells = dict(FIXTURES)
    assert (cells["Home/draw/away"](row), cells["Home through"](row)) == (">99/<1/<1%", ">99%")


OTHER = Meeting(date(2030, 6, 20), "Y", "Z", 1, 0)


@pytest.mark.parametrize(
    ("day", "known", "count", "words"),
    [
        ("2030-05-01", [], 0, None),
        ("2030-06-21", results(*IN_ORDER[:2]), 0, None),
        ("2030-06-21", [], 0, "Results may be missing: it began on 2030-06-01"),
        ("2030-06-21", results(IN_ORDER[0], ("S", "T")), 1, "1 of its matches should have"),
        ("2030-06-21", [Meeting(date(2030, 6, 30), "P", "Q")], 2, "Results are missing: 2 of"),
        ("2030-07-02", results(*IN_ORDER[:2]), 4, "and are simulated instead"),
        ("2030-07-02", results(*IN_ORDER), 0, None),
    ],
)
def test_a_tournament_knows_when_it_lacks_results(tmp_path, day, known, count, words):
    lacking = timetable.shortfall(on(day, saved(tmp_path, GROUPS), as_feed([*known, OTHER])))
    assert lacking.missing_count == count
    assert [words in warning for warning in lacking.warnings] == [True] * bool(words)


def test_an_award_overturns_a_result_from_its_day(tmp_path):
    award = 'awarded = [{ date = 2030-06-15, home = "Q", away = "P", score = [3, 0] }]\n'
    path, feed = saved(tmp_path, award + GROUPS), as_feed(results(*IN_ORDER))
    assert sure(finish(on("2030-06-14", path, feed)), "win") == {"P", "S"}
    assert sure(finish(on("2030-06-15", path, feed)), "win") == {"Q", "S"}


def test_the_simulated_matches_tell_how_each_run_went(tmp_path):
    known = [*results(*IN_ORDER[:5]), Meeting(date(2030, 6, 9), "U", "T", neutral=False)]
    state = on("2030-06-07", saved(tmp_path, GROUPS + PLAY_OFFS), as_feed(known))
    simulate = MatchSimulator(state, cups.rated(state.plan), np.random.default_rng(0))
    group, first, second, final = matches = simulate(np.zeros(2000, int))
    assert [(m.round, m.leg) for m in matches] == [
        (None, 1), ("play_off", 1), ("play_off", 2), ("final", 1)
    ]  # fmt: skip
    assert [m.sides[:, 0].tolist() for m in matches] == [[5, 4], [3, 2], [2, 3], [0, 1]]
    assert (group.match_date, group.is_announced.all()) == (date(2030, 6, 9), True)
    assert group.match_date + timedelta(1) < first.match_date < second.match_date < final.match_date
    is_level = first.goals[0] + second.goals[1] == first.goals[1] + second.goals[0]
    assert is_level.any() and (is_level == (second.shootout_winner != NOBODY)).all()
    assert ((final.goals[0] == final.goals[1]) == (final.shootout_winner != NOBODY)).all()


def many(count):
    return [f"Team {number}" for number in range(count)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"[groups]\nA = {many(60)}\n[group_stage]\nlegs = 2", "has 3,540 matches, and a"),
        ("[groups]\n" + "".join(f"G{n} = {many(2)}\n" for n in range(129)), "has 258 teams"),
        ("#" * 10**6, "is over 1,000,000 bytes"),
        (GROUPS + '[outcomes]\nup = "4*"', "outcome up: No group has a position 4"),
        (GROUPS + '[outcomes]\nup = "winner 3"', "No tie has the id 3, and no round"),
        (GROUPS + '[outcomes]\nup = "down"\ndown = "3*"', "'down' must come before"),
        (GROUPS + "[outcomes]\nup = { best = 1, worst = 1 }", "give only one of best"),
        (GROUPS + "[outcomes]\nup = { bets = 1 }", "Did you mean best"),
        (GROUPS + "[teams]\nV.deducted = 3", "teams: V is in no group"),
        ('groups.A = ["P", "pot 1"]\npots.1 = ["Q", "R"]', "pot 1: It has 2 teams, and the"),
        ('groups.A = ["P", "winner 1"]', "group A: No tie has the id 1"),
        (UNDECIDED.replace('"P"', '"1A"'), "tie 1: Its side comes from a group"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_mistake_or_an_excess_is_refused(tmp_path, text, message):
    with pytest.raises(PitchrankError, match=r"cup\.toml") as error:
        written(tmp_path, text)
    assert message in str(error.value)
