import json
from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations, product

import numpy as np
import pytest
from scipy import stats

from benchmarks.plain_loop import tiers
from pitchrank.errors import PitchrankError
from pitchrank.forecasts import knockouts
from pitchrank.forecasts.predictor import Match
from pitchrank.ratings.chances.scorelines import grid, sample
from pitchrank.ratings.goals import Goals
from pitchrank.tournaments import files, outlook, standings
from pitchrank.tournaments.played import Meeting, Played
from pitchrank.tournaments.strengths import Strengths
from tests.environments import CHECKOUT
from tests.tournaments.cups import chances, play, predictor, read, real_feed, results, written

RUNS = 200_000
NOISE = 4 * 0.5 / RUNS**0.5
MUTUAL = ["head_to_head_points", "head_to_head_goal_difference", "head_to_head_goals"]
FINAL = '[[rounds]]\nname = "final"\nties = [{}]\n'
SEMI_FINALS = """
[[rounds]]
name = "last 4"
open_draw = {}
ties = [{{ id = 1, home = "P", away = "Q" }}, {{ id = 2, home = "R", away = "S" }}]
""" + FINAL.format('["winner 1", "winner 2"]')


def rates(plan, home, away, host=None, lead=0):
    fixtures, level, gap = predictor(plan).log_rates([Match(home, away, host, "world_cup")])
    return fixtures.scoring(level, gap + lead / 400)


def through(plan, *match, **options):
    return knockouts.chances(*rates(plan, *match, **options))["p_home_through"][0]


def scores(own, other, boost, overdispersion=0, most=12):
    return grid(own[0], other[0], np.ravel(boost)[0], overdispersion)[:most, :most]


@pytest.mark.parametrize(("own", "other", "boost"), [(1.4, 0.9, 1.5), (9, 0.1, 0.8), (20, 3, 1)])
@pytest.mark.parametrize("overdispersion", [0, 0.1])
def test_sampled_scores_follow_the_forecast(own, other, boost, overdispersion):
    rng = np.random.default_rng(0)
    goals = sample(np.full(RUNS, own), np.full(RUNS, other), boost, rng, overdispersion)
    expected = RUNS * grid(own, other, boost, overdispersion)
    seen = np.bincount(goals[0] * 64 + goals[1], minlength=64**2).reshape(64, 64)
    common = expected > 10
    cells = ([*each[common], each[~common].sum()] for each in (seen, expected))
    assert stats.chisquare(*cells).pvalue > 0.001


def test_a_group_and_a_final_agree_with_their_enumeration(tmp_path):
    text = 'hosts = ["R"]\n[groups]\nA = ["P", "Q", "R"]\n' + FINAL.format('["1A", "2A"]')
    plan, first = written(tmp_path, text), ("Q", "P", 1, 0)
    exact, in_final = Counter(), Counter()
    one, other = (scores(*rates(plan, team, "R", "R")) for team in "PQ")
    finals = {
        pair: through(plan, *pair, "R" if "R" in pair else None) for pair in permutations("PQR", 2)
    }
    for a, b in product(np.ndindex(one.shape), repeat=2):
        if (chance := one[a] * other[b]) < 1e-8:
            continue
        matches = [first, ("P", "R", *a), ("Q", "R", *b)]
        levels = tiers([*"PQR"], matches, ["points", "goal_difference", "goals"])
        orders = [sum(order, ()) for order in product(*map(permutations, levels))]
        for top, second, _ in orders:
            in_final.update({top: chance / len(orders), second: chance / len(orders)})
            exact[top] += chance / len(orders) * finals[top, second]
            exact[second] += chance / len(orders) * finals[second, top]
    done = play(plan, results(first), RUNS)
    assert chances(done) == pytest.approx(dict(exact), abs=NOISE)
    assert chances(done, "final") == pytest.approx(dict(in_final), abs=NOISE)


def test_a_tie_is_played_with_the_forecasts_knee_and_overdispersion(tmp_path):
    plan = written(tmp_path, FINAL.format('["P", "Q"]'))
    rated = replace(predictor(plan), settings=Goals(rout_knee=2, overdispersion=0.15))
    fixtures, level, gap = rated.log_rates([Match("P", "Q", None, "world_cup")])
    [exact] = knockouts.chances(*fixtures.scoring(level, gap + 0.6))["p_home_through"]
    strengths = Strengths(rated, np.array([[240.0], [0]]))
    done = outlook.run(plan, Played(plan, ()), strengths, RUNS, 0)
    assert chances(done)["P"] == pytest.approx(exact, abs=NOISE)
    assert through(plan, "P", "Q", lead=240) > exact + 2 * NOISE


def test_a_run_keeps_its_draw_of_the_strengths(tmp_path):
    plan = written(tmp_path, SEMI_FINALS.format("false"))

    def wins(lead):
        rivals = through(plan, "R", "S")
        final = rivals * through(plan, "P", "R", lead=lead)
        final += (1 - rivals) * through(plan, "P", "S", lead=lead)
        return through(plan, "P", "Q", lead=lead) * final

    done = play(plan, runs=RUNS, errors=[[-400, 400], [0, 0], [0, 0], [0, 0]])
    assert chances(done)["P"] == pytest.approx((wins(-400) + wins(400)) / 2, abs=NOISE)


@pytest.mark.parametrize("away_goals", [False, True])
def test_two_legs_agree_with_their_enumeration(tmp_path, away_goals):
    rules = f"legs = 2\naway_goals = {str(away_goals).lower()}"
    plan = written(tmp_path, FINAL.format('["P", "Q"]') + rules)
    own, other, boost, _ = rates(plan, "P", "Q", "Q")
    share = knockouts.EXTRA_TIME_SHARE
    extra = scores(share * own, share * other, knockouts.EXTRA_TIME_DRAW_BOOST)
    level = extra[0, 0] if away_goals else extra.trace()
    late = np.tril(extra).sum() - level * (1 - knockouts.shootout(own, other)[0])
    first, second = scores(*rates(plan, "P", "Q", "P")), scores(own, other, boost)

    def after(scored, conceded):
        leads = (
            ((scored + a - conceded - b, away_goals * (a - conceded)), second[a, b])
            for a, b in np.ndindex(second.shape)
        )
        return sum(p * (late if lead == (0, 0) else lead > (0, 0)) for lead, p in leads)

    exact = sum(first[score] * after(*score) for score in np.ndindex(first.shape))
    assert chances(play(plan, runs=RUNS))["P"] == pytest.approx(exact, abs=NOISE)
    halfway = play(plan, results(("P", "Q", 1, 2)), RUNS)
    assert chances(halfway)["P"] == pytest.approx(after(1, 2), abs=NOISE)
    # The legs came in the other order, and ended level, with more away goals for Q.
    over = play(plan, results(("Q", "P", 0, 1), ("P", "Q", 1, 2, "P")))
    assert chances(over)["P"] == (0 if away_goals else 1)


@pytest.mark.parametrize(
    ("size", "pairs", "steps"),
    [
        (4, combinations, ["goal_difference", "goals", *MUTUAL]),
        (4, combinations, [*MUTUAL, "head_to_head_again", "goal_difference", "goals"]),
        (6, combinations, [*MUTUAL, "head_to_head_again", "wins"]),
        (3, permutations, [*MUTUAL, "head_to_head_away_goals", "away_goals", "away_wins"]),
    ],
)
def test_tables_agree_with_a_plain_sort(size, pairs, steps):
    rng = np.random.default_rng(0)
    played = [
        standings.Result(*pair, rng.poisson(0.6, (2, 1500)).astype(np.int16))
        for pair in pairs(range(size), 2)
    ]
    points = standings.tally("points", played, (size, 1500))
    for run, positions in enumerate(standings.positions(played, points, steps, rng).T):
        matches = [(home, away, *goals[:, run].tolist()) for home, away, goals in played]
        levels = tiers([*range(size)], matches, ["points", *steps])
        assert [at for tier in levels for at in sorted(positions[tier])] == [*range(size)]


def test_lots_are_even_until_the_next_round_is_known(tmp_path):
    plan = written(tmp_path, '[groups]\nA = ["P", "Q"]\n' + FINAL.format('["1A", "R"]'))
    level = ("P", "Q", 0, 0)
    assert chances(play(plan, results(level)), "final")["Q"] == pytest.approx(0.5, abs=0.02)
    assert chances(play(plan, results(level, ("R", "Q")), runs=1), "final")["Q"] == 1
    wrong = play(plan, results(("P", "Q", 1, 0), ("R", "Q", 2, 0)))
    assert "R against Q on 2030-06-02 fits no tie" in wrong.notes[-1]


def test_an_open_draw_is_even_until_it_is_made(tmp_path):
    plan = written(tmp_path, SEMI_FINALS.format("true"))
    mean = np.mean([through(plan, "P", rival) for rival in "QRS"])
    assert chances(play(plan, runs=RUNS), "final")["P"] == pytest.approx(mean, abs=NOISE)
    made = chances(play(plan, results(("S", "P", 1, 1, "S")), RUNS), "final")
    assert (made["S"], made["P"]) == (1, 0)
    assert made["Q"] == pytest.approx(through(plan, "Q", "R"), abs=NOISE)
    over = play(
        plan, results(("S", "P", 1, 0), ("Q", "R", 1, 0), ("P", "R", 1, 0), ("Q", "S", 1, 0))
    )
    assert chances(over)["Q"] == 1


CUPS = [path for path in sorted(files.SHIPPED.glob("*.toml")) if not files.read(path).outcomes]


@pytest.mark.parametrize("path", CUPS, ids=lambda path: path.stem)
def test_each_stage_sums_to_its_places_and_a_seed_repeats(path):
    plan = read(path)
    stages = play(plan, runs=777).outlook.stages
    places = [2 * len(each.ties) for each in plan.rounds if each.stage] + [1]
    assert [chance.sum() for chance in stages.values()] == pytest.approx(places)
    assert (np.diff(list(stages.values()), axis=0) <= 0).all()
    assert (play(plan, runs=777).outlook.stages["win"] == stages["win"]).all()
    assert (play(plan, runs=777, seed=1).outlook.stages["win"] != stages["win"]).any()


GROUPS = '[groups]\nA = ["P", "Q"]\nB = ["R", "S"]\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("groups = [", "not valid TOML"),
        ("", "rounds: Give groups, rounds or both"),
        ("host = []", "host: There is no such key here. Did you mean hosts"),
        ('hosts = ["T"]\n' + GROUPS, "hosts: T is in no group"),
        (GROUPS + 'C = ["T", "u"]', "group C: No team is called 'u'"),
        (GROUPS + 'C = ["T", "P"]', "group C: P is already in group A"),
        (GROUPS + '[group_stage]\ntie_breakers = ["cards"]', "tie_breakers no. 1: Input should"),
        (GROUPS + '[group_stage]\nmatches = [["P", "R", "X"]]', "matches no. 1: P and R are not"),
        (GROUPS + FINAL.format('["1A"]'), "rounds no. 1, ties no. 1: give two sides"),
        (GROUPS + FINAL.format('["1A", "1C"]'), "round final, tie no. 1: '1C' names a group C"),
        (GROUPS + FINAL.format('["1A", "3B"]'), "Group B has no position 3"),
        (GROUPS + FINAL.format('["1A", "1A"]'), "'1A' already plays in round final, tie no. 1"),
        (GROUPS + FINAL.format('["1A", "winner 9"]'), "No tie of an earlier round has the id 9"),
        (SEMI_FINALS.format("false").replace("winner 2", "T"), "tie 2: Its winner goes nowhere"),
        (
            GROUPS + '[group_stage]\nallocation = ["A"]\n' + FINAL.format('["1A", "2A/B"]'),
            "allocation: Nothing places the teams of groups B",
        ),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, text, message):
    with pytest.raises(PitchrankError, match=r"cup\.toml") as error:
        written(tmp_path, text)
    assert message in str(error.value)


def test_the_best_thirds_need_no_allocation(tmp_path):
    text = (files.SHIPPED / "world-cup-2026.toml").read_text("utf-8")
    (tmp_path / "cup.toml").write_text(text[: text.index("allocation =")], "utf-8")
    official = chances(play(read(files.SHIPPED / "world-cup-2026.toml")), "last_32")
    assert chances(play(read(tmp_path / "cup.toml")), "last_32") == official


def real_matches(shared, plan):
    rows = real_feed(shared, plan.rules.dataset)
    rows = rows[rows["match_date"].between(str(plan.rules.starts), str(plan.rules.ends))]
    rows = rows[rows["tournament"] == plan.tournament]
    return [Meeting(*row) for row in rows[list(Meeting._fields)].to_numpy()]


def as_2018(shared, text):
    """The 2022 file with the groups of 2018, when cards put Japan above Senegal."""
    listed = json.loads((shared / "reference/tournaments/worldcup_2018.json").read_text("utf-8"))
    groups = {}
    for match in (each for each in listed["matches"] if "group" in each):
        groups.setdefault(match["group"][-1], set()).update((match["team1"], match["team2"]))
    lines = "".join(f"{name} = {sorted(teams)}\n" for name, teams in groups.items())
    top = text[: text.index("[groups]")].replace("Qatar", "Russia").replace("2022-11", "2018-05")
    return f"{top.replace('2022-12', '2018-07')}[groups]\n{lines}{text[text.index('[group_s') :]}"


@pytest.mark.parametrize(
    "name", ["world-cup-2018", "world-cup-2022", "world-cup-2026", "euro-2024", "womens-euro-2025"]
)
def test_a_finished_tournament_is_reproduced(shared, tmp_path, name):
    path = files.SHIPPED / f"{name}.toml"
    if not path.exists():
        text = as_2018(shared, path.with_stem("world-cup-2022").read_text("utf-8"))
        (path := tmp_path / "cup.toml").write_text(text, "utf-8")
    plan = read(path)
    matches = real_matches(shared, plan)
    done = play(plan, matches)
    assert len(done.notes) == 1, "every real tie has its place in the bracket"
    assert set(done.outlook.positions.ravel()) == {0, 1}

    later = matches[sum(len(group.matches) for group in plan.groups) :]
    for each in plan.rounds:
        now, later = later[: len(each.ties)], later[len(each.ties) :]
        sides = {team for match in now for team in match[1:3]}
        assert not each.stage or chances(done, each.stage) == {t: t in sides for t in plan.teams}
    [(_, home, away, scored, conceded, on_penalties, _)] = now
    champion = on_penalties if scored == conceded else home if scored > conceded else away
    assert chances(done)[champion] == 1


def test_the_documented_examples_are_tournaments(tmp_path):
    page = (CHECKOUT / "docs/tournaments.md").read_text("utf-8")
    for at, stage, places in ((1, "last_4", 4), (2, "qualify", 4)):
        (tmp_path / "cup.toml").write_text(page.split("```toml")[at].split("```")[0], "utf-8")
        done = play(read(tmp_path / "cup.toml"))
        assert sum(chances(done, stage).values()) == pytest.approx(places)


@pytest.mark.parametrize(
    ("sides", "neutral", "host"), [("QP", False, "Q"), ("PQ", False, "P"), ("PQ", True, None)]
)
def test_an_announced_tie_is_played_where_the_sources_say(tmp_path, sides, neutral, host):
    plan = written(tmp_path, 'hosts = ["Q"]\n' * neutral + FINAL.format('["P", "Q"]'))
    fixture = [Meeting(plan.rules.ends, *sides, neutral=neutral)]
    exact = through(plan, "P", "Q", host)
    assert chances(play(plan, fixture, RUNS))["P"] == pytest.approx(exact, abs=NOISE)


def test_two_legs_with_only_a_month_keep_the_files_order(tmp_path):
    plan = written(tmp_path, FINAL.format('["Q", "P"]') + "legs = 2")
    legs = [Meeting(plan.rules.ends, *sides, neutral=False) for sides in ("PQ", "QP")]
    assert chances(play(plan, legs)) == chances(play(plan))


@pytest.mark.parametrize("order", ['["P", "Q"]', '["Q", "P"]'])
def test_a_leg_on_neutral_ground_is_that_of_the_team_with_no_home(tmp_path, order):
    text = FINAL.format(order) + "legs = 2\n[teams]\nQ = { neutral_ground = true }"
    plan = written(tmp_path, text)
    listed = (results((*sides, 0, 0, None, True)) for sides in ("PQ", "QP"))
    in_order = play(plan, results(("Q", "P", 0, 0)))
    assert all(chances(play(plan, first_leg)) == chances(in_order) for first_leg in listed)
