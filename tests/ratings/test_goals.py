"""What the goals model learns from simulated, awkward and real matches."""

import json
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest

from pitchrank.errors import PitchrankError
from pitchrank.forecasts import backtest
from pitchrank.ratings import catalogue
from pitchrank.ratings.chances.goals import POINTS
from pitchrank.ratings.goals import WOMEN, Goals, priors
from pitchrank.ratings.history import History
from pitchrank.ratings.system import OUTCOMES, Estimate
from pitchrank.sampling.nuts import SamplerSettings
from pitchrank.sources import simulator
from tests.ratings.histories import (
    eventful_history,
    simulated_history,
    written_history,
)

SYSTEM = Goals()


def fixtures_of(*pairs, **columns):
    played = written_history([(*pair, 0, 0) for pair in pairs], neutral=True).matches
    return played.drop(columns=backtest.SCORES).assign(**columns)


def gaps_in_sds(estimate, draws):
    return (estimate.teams["rating"][draws.columns] - draws.mean()).abs() / draws.std()


def test_90_percent_intervals_cover_simulated_strengths():
    memory_years = 2 * (simulator.STRENGTH_SD / simulator.DRIFT_PER_ROOT_YEAR) ** 2
    size = priors.STATELESS_POPULATION / priors.USUAL_POPULATION  # of every invented team
    own_sd = simulator.STRENGTH_SD / size**priors.VOLATILITY_BY_POPULATION
    system = Goals(own_sd=own_sd, regional_sd=0, memory_years=memory_years, friendly_weight=1)
    covered, learnt = [], []
    for seed in range(20):
        world = simulator.simulate(seed, teams=48, years=8, matches_per_year=300)
        estimate = system.estimate(History(world.matches, world.releases))
        truth = 1500 + POINTS * (world.strengths - world.strengths.mean())[estimate.teams.index]
        errors = (estimate.teams["rating"] - truth) / np.sqrt(estimate.covariance.diagonal())
        covered.extend(errors.abs() < 1.645)
        assert truth.corr(estimate.teams["rating"]) > 0.93
        learnt.append(estimate.parameters)
    usual = pd.DataFrame(learnt).mean()
    assert 0.87 < np.mean(covered) < 0.93
    assert usual["home_advantage"] / POINTS == pytest.approx(simulator.HOME_ADVANTAGE, abs=0.03)
    assert usual["usual_goals"] == pytest.approx(simulator.MEAN_GOALS, abs=0.04)


def test_attack_and_defence_tell_an_open_team_from_a_tight_one():
    results = [("Open", "Plain", 3, 3), ("Tight", "Plain", 0, 0), ("Open", "Tight", 1, 1)] * 30
    teams = SYSTEM.estimate(written_history(results, neutral=True)).teams
    assert list(teams["attack"].sort_values().index) == ["Tight", "Plain", "Open"]
    assert list(teams["defence"].sort_values().index) == ["Open", "Plain", "Tight"]
    np.testing.assert_allclose(teams["rating"], 1500, atol=2)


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
    estimate = SYSTEM.estimate(history)
    published = estimate.teams[["rating", "attack", "defence"]]
    assert ((published - 1500).abs() < 2000).all(axis=None)
    forecasts = SYSTEM.forecast(estimate, fixtures_of(("A", "B"), ("B", "New"), ("New", "Newer")))
    assert (forecasts.select_dtypes("number") > 0).all(axis=None)
    np.testing.assert_allclose(forecasts[OUTCOMES].sum(axis=1), 1)
    assert forecasts.loc[0, "p_home"] > forecasts.loc[0, "p_away"]
    assert forecasts.loc[2, "p_home"] == forecasts.loc[2, "p_away"]


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_histories_are_sampled_and_agree_with_the_filter(name):
    history = written_history(AWKWARD[name])
    fit = SYSTEM.sample(history, [], SamplerSettings())
    assert fit.failure is None
    assert fit.draws.mean().corr(SYSTEM.estimate(history).teams["rating"]) > 0.99


@pytest.mark.parametrize("end", ["ge", "le"])
def test_settings_at_their_limits_give_finite_ratings(end):
    limits = {
        name: getattr(limit, end)
        for name, field in Goals.model_fields.items()
        for limit in field.metadata
        if hasattr(limit, end)
    }
    teams = Goals(**limits).estimate(eventful_history()).teams
    assert np.isfinite(teams[["rating", "rating_sd"]]).all(axis=None)


def test_a_day_that_does_not_settle_is_refused_clearly(monkeypatch):
    monkeypatch.setattr("pitchrank.ratings.goals.update.MOST_STEPS", 2)
    with pytest.raises(PitchrankError, match="did not settle"):
        SYSTEM.estimate(written_history(AWKWARD["one 31-0"]))


@pytest.mark.parametrize("knee", [1, 2, 4])
def test_an_uncapped_rout_by_a_well_known_side_settles(knee):
    history = written_history([("A", "B", 1, 1)] * 28 + [("A", "B", 40, 0)], neutral=True)
    rating = (
        Goals(rout_knee=knee, surprise_limit=1000, blowout_margin=99)
        .estimate(history)
        .teams["rating"]
    )
    assert rating["A"] > rating["B"] + 100


def lopsided_forecast(system):
    """A leads by 1,000 points, so its log rate is 2.5."""
    teams = SYSTEM.estimate(written_history([("A", "B", 1, 1)], neutral=True)).teams
    teams = teams.assign(rating=[2000, 1000], openness=0, reserve_effect=0)
    known = {"usual_goals": 1, "home_advantage": 0, "newcomer_rating": 1000}
    return system.forecast(Estimate(teams, known), fixtures_of(("A", "B"))).iloc[0]


def test_expected_goals_grow_linearly_above_the_knee():
    forecast = lopsided_forecast(Goals(rout_knee=3, draw_boost=1, overdispersion=0.1))
    assert forecast["expected_home_goals"] == pytest.approx(3 * (1 + 2.5 - np.log(3)))


def test_stored_settings_with_no_knee_forecast_as_they_did():
    stored = WOMEN.model_dump(exclude={"rout_knee", "overdispersion"}) | {"draw_boost": 1}
    forecast = lopsided_forecast(catalogue.from_settings("Goals", stored))
    assert forecast["expected_home_goals"] == pytest.approx(np.exp(2.5))
    assert forecast["score_1"] == "12-0"


def test_a_team_with_one_match_is_the_least_certain():
    teams = SYSTEM.estimate(written_history(AWKWARD["a team with one match"])).teams
    assert teams["rating_sd"].idxmax() == "D"


def test_a_months_first_day_is_forecast_as_from_the_estimate_before_it():
    """With nothing fading, only the day's debuts could tell the two apart."""
    system = Goals(memory_years=10_000, style_memory_years=10_000)
    history = eventful_history()
    *_, eve = system.replay(history.before(date(2025, 11, 1)))
    *_, month = system.replay(history.before(date(2025, 12, 1)))
    matches = history.matches.iloc[month.rows]
    first_day = (matches["match_date"] == matches["match_date"].min()).to_numpy()
    forecasts = system.forecast(eve.estimate(), matches.drop(columns=backtest.SCORES))
    for name, values in month.account().forecasts.items():
        np.testing.assert_allclose(values[first_day], forecasts[name][first_day], rtol=1e-4)
        assert not np.allclose(values[~first_day], forecasts[name][~first_day], rtol=1e-4)


def test_a_stored_estimate_forecasts_the_same():
    history = eventful_history()
    estimate = SYSTEM.estimate(history)
    teams, parameters = json.loads(json.dumps([estimate.teams.to_dict(), estimate.parameters]))
    stored = Estimate(pd.DataFrame(teams).sort_index(), parameters)
    forecasts = (SYSTEM.forecast(each, history.matches) for each in (estimate, stored))
    pd.testing.assert_frame_equal(*forecasts, check_exact=True)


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


def test_the_window_limits_the_sampler_and_not_the_filter():
    history, short = simulated_history(years=5), Goals(window_years=2)
    assert short.estimate(history).teams.equals(SYSTEM.estimate(history).teams)
    recent = history.matches["match_date"] >= "2024"
    assert short.problem(history).data["scores"] == 2 * recent.sum()


def test_the_filter_agrees_with_nuts_on_a_simulated_world():
    history = eventful_history()
    estimate, draws = SYSTEM.estimate(history), SYSTEM.sample(history, [], SamplerSettings()).draws
    assert gaps_in_sds(estimate, draws).mean() < 0.25
    np.testing.assert_allclose(estimate.teams["rating_sd"], draws.std(), rtol=0.1)
