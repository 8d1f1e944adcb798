import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.special import expit

from pitchrank.errors import PitchrankError
from pitchrank.ratings import catalogue, ordered_logit
from pitchrank.ratings.elo import CLASSIC, WORLD_FOOTBALL, WWR, Elo, EloState, expected_score
from pitchrank.ratings.history import History
from pitchrank.sources.simulator import simulate

WWR_TABLE = """
47   15 8    4   3   2   1
50   16 8.9  4.8 3.7 2.6 1.5
51   17 9.8  5.6 4.4 3.2 2
52   18 10.7 6.4 5.1 3.8 2.5
52.5 19 11.6 7.2 5.8 4.4 3
53   20 12.5 8   6.5 5   3.5
"""


def matches(*rows, neutral=True, tournament_class="friendly"):
    frame = pd.DataFrame(rows, columns=["home_team", "away_team", "home_score", "away_score"])
    return frame.assign(neutral=neutral, tournament_class=tournament_class, awarded=False)


def changes(rules, home, away, goals, **match):
    table = EloState({"A": home, "B": away}, {"A": 99, "B": 99})
    rules.rate(matches(("A", "B", *goals), **match), table)
    return table.ratings["A"] - home, table.ratings["B"] - away


def test_expectations_by_hand():
    assert expected_score(200) == pytest.approx(0.76, abs=0.005)
    assert expected_score(100) == pytest.approx(0.64, abs=0.005)
    assert expected_score(137) + expected_score(-137) == pytest.approx(1)


def test_a_favourite_gains_less_than_an_outsider():
    rules = Elo(k=100)
    assert changes(rules, 1200, 1000, (1, 0)) == pytest.approx((24, -24), abs=0.1)
    assert changes(rules, 1200, 1000, (0, 1)) == pytest.approx((-76, 76), abs=0.1)


@pytest.mark.parametrize(("goals", "gain"), [(1, 30), (2, 45), (3, 52.5), (5, 60)])
def test_margins_multiply_k(goals, gain):
    gained, _ = changes(WORLD_FOOTBALL, 1500, 1500, (goals, 0), tournament_class="world_cup")
    assert gained == pytest.approx(gain)


def test_the_home_bonus_needs_a_home():
    assert changes(WORLD_FOOTBALL, 1500, 1500, (0, 0)) == (0, 0)
    assert changes(WORLD_FOOTBALL, 1500, 1500, (0, 0), neutral=False)[0] == pytest.approx(
        -2.8, 0.01
    )
    assert changes(CLASSIC, 1500, 1500, (0, 0), neutral=False) == (0, 0)


def test_every_cell_of_the_wwr_table():
    rows = [[float(cell) / 100 for cell in line.split()] for line in WWR_TABLE.strip().splitlines()]
    for goals in range(8):
        for margin in range(9):
            share = rows[min(goals, 5)][min(margin, 6)]
            expected = (15 * (share - 0.5), 15 * ((1 - share if margin else share) - 0.5))
            assert changes(WWR, 1000, 1000, (goals, goals + margin)) == pytest.approx(expected)
            assert changes(WWR, 1000, 1000, (goals + margin, goals)) == pytest.approx(
                expected[::-1]
            )


def test_newcomers_start_below_their_opponent_or_the_mean():
    table = EloState({"A": 1800, "B": 1400}, {"A": 9, "B": 9})
    rated = WORLD_FOOTBALL.rate(matches(("C", "D", 0, 0), ("E", "A", 0, 0)), table)
    assert rated[["home_before", "away_before"]].to_numpy().tolist() == [[1500, 1500], [1700, 1800]]


def test_a_newcomer_moves_faster_under_the_chess_rules():
    table = EloState({"A": 1500}, {"A": 30})
    CLASSIC.rate(matches(("A", "B", 0, 1)), table)
    assert table.ratings == {"A": 1484, "B": 1524}


def test_the_outcome_map_is_the_maximum_likelihood_fit():
    rng = np.random.default_rng(0)
    gap, at_home = rng.normal(0, 200, 20_000), rng.random(20_000) < 0.7
    latent = gap / 180 + 0.5 * at_home + rng.logistic(size=20_000)
    outcome = np.sign(latent) * (np.abs(latent) > 0.6)

    def loss(theta):
        lead = theta[0] * gap / 200 + theta[1] * at_home
        home, away = expit(lead - theta[2]), expit(-lead - theta[2])
        return -np.log(np.select([outcome > 0, outcome < 0], [home, away], 1 - home - away)).mean()

    best = minimize(loss, [1, 0.3, 0.5], method="Nelder-Mead").x / [200, 1, 1]
    fitted = ordered_logit.fit(gap, at_home, outcome, unit=200)
    assert list(fitted.values()) == pytest.approx(best, rel=0.005)
    assert list(fitted.values()) == pytest.approx([1 / 180, 0.5, 0.6], rel=0.1)


@pytest.mark.parametrize("rules", [CLASSIC, WORLD_FOOTBALL, WWR])
@pytest.mark.parametrize("count", [1, 2, 1000])
def test_forecasts_are_distributions_even_for_strangers(rules, count):
    world = simulate(teams=12, years=4)
    estimate = rules.estimate(History(world.matches[:count], world.releases))
    fixtures = world.matches[-20:].replace({world.teams["team"][0]: "Nowhere"})
    chances = rules.forecast(estimate, fixtures)
    assert (chances > 0).all(axis=None)
    assert chances.sum(axis=1).to_numpy() == pytest.approx(1)


def test_a_rule_set_of_ones_own_keeps_what_it_does_not_change():
    own = catalogue.systems("men", {"own": {"based_on": "elo", "k_by_class": {"friendly": 0}}})[
        "own"
    ]
    assert (own.k_by_class["friendly"], own.k_by_class["world_cup"]) == (0, 60)


@pytest.mark.parametrize(
    ("overrides", "message"), [({"own": {}}, "based_on"), ({"elo": {"kk": 3}}, "kk")]
)
def test_a_bad_rule_set_is_named(overrides, message):
    with pytest.raises(PitchrankError, match=message):
        catalogue.systems("men", overrides)


def test_every_change_that_eloratings_published(shared):
    published = pd.read_csv(shared / "reference/eloratings_matches.csv", keep_default_na=False)
    for k, rows in published.groupby("k"):
        home, away = "home " + rows.index.astype(str), "away " + rows.index.astype(str)
        ratings = dict(
            zip([*home, *away], [*rows["home_before"], *rows["away_before"]], strict=True)
        )
        rules = WORLD_FOOTBALL.model_copy(update={"k": k})
        played = rows.assign(
            home_team=home, away_team=away, tournament_class="other", awarded=False
        )
        rated = rules.rate(played, EloState(ratings, dict.fromkeys(ratings, 99)))
        error = rated["home_after"] - rated["home_before"] - rows["home_change"]
        assert error.abs().max() <= 0.5 + 1e-9


@pytest.mark.parametrize("spread", [1, 100, 10_000])
def test_the_ordered_logit_finds_its_slope_however_wide_the_gaps(spread):
    rng = np.random.default_rng(0)
    lead, at_home = rng.normal(0, 1, 4000), rng.random(4000) < 0.7
    played = 0.8 * lead + 0.4 * at_home + rng.logistic(size=4000)
    fitted = ordered_logit.fit(spread * lead, at_home, np.sign(played) * (abs(played) > 0.5))
    found = spread * fitted["slope"], fitted["home"], fitted["draw_band"]
    assert found == pytest.approx((0.8, 0.4, 0.5), abs=0.08)
