"""What the goals model learns from simulated, awkward and real matches."""

from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest

from pitchrank.forecasts import backtest, scores
from pitchrank.ratings.goals import WOMEN, Goals
from pitchrank.ratings.goals.model import POINTS
from pitchrank.ratings.system import OUTCOMES, History
from pitchrank.sampling.nuts import SamplerSettings
from pitchrank.sources import simulator
from tests.ratings.histories import real_history, simulated_history, written_history

SYSTEM = Goals()


def fixtures_of(*pairs, **columns):
    played = written_history([(*pair, 0, 0) for pair in pairs], neutral=True).matches
    return played.drop(columns=backtest.SCORES).assign(**columns)


def test_90_percent_intervals_cover_simulated_strengths():
    memory_years = 2 * (simulator.STRENGTH_SD / simulator.DRIFT_PER_ROOT_YEAR) ** 2
    system = Goals(
        own_sd=simulator.STRENGTH_SD, regional_sd=0, memory_years=memory_years, friendly_weight=1
    )
    covered, learnt = [], []
    for seed in range(6):
        world = simulator.simulate(seed, teams=48, years=8, matches_per_year=300)
        settings = SamplerSettings(draws=400, max_rhat=1.05, min_ess=100)
        estimate = system.sample(History(world.matches, world.releases), [], settings).estimate
        truth = 1500 + POINTS * (world.strengths - world.strengths.mean())[estimate.teams.index]
        low, high = np.quantile(estimate.draws, [0.05, 0.95], axis=0)
        covered.extend((low < truth) & (truth < high))
        assert truth.corr(estimate.teams["rating"]) > 0.93
        learnt.append(estimate.parameters)
    usual = pd.DataFrame(learnt).mean()
    assert 0.85 < np.mean(covered) < 0.96
    assert usual["home_advantage"] / POINTS == pytest.approx(simulator.HOME_ADVANTAGE, abs=0.03)
    assert usual["usual_goals"] == pytest.approx(simulator.MEAN_GOALS, abs=0.04)


def test_attack_and_defence_tell_an_open_team_from_a_tight_one():
    results = [("Open", "Plain", 3, 3), ("Tight", "Plain", 0, 0), ("Open", "Tight", 1, 1)] * 30
    teams = SYSTEM.estimate(written_history(results, neutral=True)).teams
    assert list(teams["attack"].sort_values().index) == ["Tight", "Plain", "Open"]
    assert list(teams["defence"].sort_values().index) == ["Open", "Plain", "Tight"]
    np.testing.assert_allclose(teams["rating"], 1500, atol=1)


def test_recent_matches_count_for_more():
    history = written_history([("A", "B", 2, 0)] * 40 + [("A", "B", 0, 2)] * 40, neutral=True)
    spread_out = history.matches.assign(match_date=pd.date_range("2010", periods=80, freq="60D"))
    rating = SYSTEM.estimate(replace(history, matches=spread_out)).teams["rating"]
    assert rating["B"] > rating["A"] + 200


ROUND = [("A", "B", 2, 0), ("B", "C", 1, 1), ("C", "A", 0, 1)]
AWKWARD = {
    "one match": [("A", "B", 1, 0)],
    "one 31-0": [("A", "B", 31, 0)],
    "nothing but blow-outs": [("A", "B", 31, 0), ("B", "A", 0, 20), ("B", "C", 9, 0)] * 60,
    "a team with one match": [*ROUND * 10, ("D", "A", 0, 1)],
    "a 31-0 among ordinary matches": [*ROUND * 10, ("A", "D", 31, 0)],
    "an island": [*ROUND, ("X", "Y", 3, 0), ("Y", "X", 1, 1)] * 10,
}


@pytest.mark.parametrize("neutral", [False, True])
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_histories_get_finite_sensible_answers(name, neutral):
    history = written_history(AWKWARD[name], neutral)
    fit = SYSTEM.sample(history, [], SamplerSettings())
    assert fit.failure is None
    fixtures = fixtures_of(("A", "B"), ("B", "New"), ("New", "Newer"))
    for estimate in (fit.estimate, SYSTEM.estimate(history)):
        published = estimate.teams[["rating", "attack", "defence"]]
        assert ((published - 1500).abs() < 2000).all(axis=None)
        forecasts = SYSTEM.forecast(estimate, fixtures)
        assert (forecasts.select_dtypes("number") > 0).all(axis=None)
        np.testing.assert_allclose(forecasts[OUTCOMES].sum(axis=1), 1)
        assert forecasts.loc[0, "p_home"] > forecasts.loc[0, "p_away"]
        assert forecasts.loc[2, "p_home"] == forecasts.loc[2, "p_away"]


def test_a_team_with_one_match_is_the_least_certain():
    history = written_history(AWKWARD["a team with one match"])
    teams = SYSTEM.sample(history, [], SamplerSettings()).estimate.teams
    assert teams["rating_sd"].idxmax() == "D"


def test_the_venue_counts_in_a_forecast():
    history = written_history([("Bolivia", "Uruguay", 1, 1), ("Uruguay", "Bolivia", 1, 1)] * 20)
    hosts = history.matches["home_team"]
    cities = hosts.map({"Bolivia": "La Paz", "Uruguay": "Montevideo"})
    estimate = SYSTEM.estimate(
        replace(history, matches=history.matches.assign(city=cities, country=hosts))
    )

    def chance(city, country, neutral):
        fixture = fixtures_of(("Bolivia", "Uruguay"), city=city, country=country, neutral=neutral)
        return SYSTEM.forecast(estimate, fixture).loc[0, "p_home"]

    assert chance("", "", False) == chance("La Paz", "Bolivia", False)
    assert chance("La Paz", "Bolivia", False) > chance("Santa Cruz", "Bolivia", False) + 0.1
    assert chance("Quito", "Ecuador", True) > chance("", "", True)
    assert chance("", "", True) > chance("Buenos Aires", "Argentina", True)
    assert chance("", "", True) == chance("Port Nowhere", "Atlantis", True)


def test_the_fit_key_follows_the_scores_in_the_window_and_the_settings():
    system, history = Goals(window_years=3), simulated_history(years=5)

    def key_with_a_goal_more(row):
        matches = history.matches.copy()
        matches.loc[row, "home_score"] += 1
        return system.fit_key(replace(history, matches=matches))

    assert key_with_a_goal_more(history.matches.index[0]) == system.fit_key(history)
    assert key_with_a_goal_more(history.matches.index[-1]) != system.fit_key(history)
    assert Goals(window_years=3, own_sd=0.3).fit_key(history) != system.fit_key(history)


@pytest.mark.parametrize(("folder", "system"), [("men", SYSTEM), ("women", WOMEN)])
def test_todays_feeds_pass_at_the_first_attempt_and_agree_with_the_quick_fit(
    shared, folder, system
):
    history, members = real_history(shared, folder)
    fit = system.sample(history, members, SamplerSettings())
    assert (fit.attempts, fit.failure) == (1, None)
    quick, fixtures = system.estimate(history), history.matches.tail(500)
    exact, rough = (system.forecast(each, fixtures)[OUTCOMES] for each in (fit.estimate, quick))
    assert (exact - rough).abs().mean(axis=None) < 0.01
    ratings = fit.estimate.teams["rating"].loc[lambda rating: rating.index.isin(members)]
    assert ratings.corr(quick.teams["rating"], method="spearman") > 0.995


def test_the_benchmarks_log_loss(shared):
    history, _ = real_history(shared, "men")
    months = backtest.months(history, date(2018, 8, 1), date(2026, 7, 31))
    forecasts = pd.concat(backtest.forecast_month(SYSTEM, history, month) for month in months)
    wanted = pd.read_csv(shared / "forecasts" / "matches.csv", parse_dates=["match_date"])
    found = wanted[backtest.MATCH].merge(forecasts.drop_duplicates(backtest.MATCH))
    assert len(found) == len(wanted)
    assert scores.match_scores(found)["log_loss"].mean() <= 0.8425
