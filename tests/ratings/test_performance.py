from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest
from scipy import integrate, stats

from pitchrank.ratings.performance import INCONSISTENCY_SPREAD, STRENGTH_SPREAD, Performance
from pitchrank.ratings.system import OUTCOMES
from pitchrank.sampling import cmdstan
from pitchrank.sampling.nuts import SamplerSettings
from tests.ratings.histories import real_history, simulated_history, written_history

SYSTEM = Performance()


def log_chance(lead, noise, margin, result):
    """Integrate the density of the lead over the result's range, scaled so as not to underflow."""
    low, high = {1: (margin, np.inf), 0: (-margin, margin), -1: (-np.inf, -margin)}[result]
    peak = (np.clip(lead, low, high) - lead) ** 2
    area, _ = integrate.quad(
        lambda x: np.exp((peak - (x - lead) ** 2) / (2 * noise**2)),
        max(low, min(lead, high) - 10 * noise),
        min(high, max(lead, low) + 10 * noise),
    )
    return np.log(area) - peak / (2 * noise**2) - np.log(noise * np.sqrt(2 * np.pi))


def log_posterior(matches, teams, strength, point, friendly_weight):
    """The model as the documentation states it, a match at a time."""
    spread = INCONSISTENCY_SPREAD * np.exp(point["inconsistency_spread_raw"])
    mu = dict(zip(teams, strength, strict=True))
    sigma = dict(zip(teams, np.exp(spread * point["inconsistency_raw"]), strict=True))
    total = (
        stats.norm.logpdf(strength, 0, np.exp(point["log_strength_spread"])).sum()
        + stats.norm.logpdf(point["inconsistency_raw"]).sum()
        + stats.norm.logpdf(point["log_margin"], np.log(0.6), 0.5)
        + stats.norm.logpdf(point["log_home"], np.log(0.5), 0.5)
        + stats.norm.logpdf(point["log_strength_spread"], np.log(STRENGTH_SPREAD), 0.5)
        + stats.norm.logpdf(point["inconsistency_spread_raw"], 0, 0.35)
    )
    for match in matches.itertuples():
        home = 0 if match.neutral else np.exp(point["log_home"])
        weight = friendly_weight if match.tournament_class == "friendly" else 1
        total += weight * log_chance(
            mu[match.home_team] - mu[match.away_team] + home,
            np.hypot(sigma[match.home_team], sigma[match.away_team]),
            np.exp(point["log_margin"]),
            np.sign(match.home_score - match.away_score),
        )
    return total


def test_stan_density_matches_numerical_integration_even_in_mismatches():
    history = simulated_history(teams=6, years=2, matches_per_year=60)
    system = Performance(friendly_weight=0.4)
    teams, data = sorted(set(history.matches["home_team"])), system.problem(history).data
    scalars = ["log_margin", "log_home", "log_strength_spread", "inconsistency_spread_raw"]
    whiten = data["rough_sd"][:, None] * (np.eye(6) + data["loose"] @ data["loose"].T)
    random, model, offsets = np.random.default_rng(0), cmdstan.load(system.program), []
    for widest_gap in (0.1, 2, 25):
        strength = random.permutation(np.linspace(0, widest_gap, 6))
        point = {name: random.normal(0, 0.3) for name in scalars} | {
            "inconsistency_raw": random.normal(0, 0.3, 6),
            "strength_raw": np.linalg.solve(whiten, strength),
        }
        stan = model.log_prob(point, data, sig_figs=14).iloc[0]
        assert np.isfinite(stan).all()
        offsets.append(stan["lp__"] - log_posterior(history.matches, teams, strength, point, 0.4))
    assert np.ptp(offsets) < 1e-5


def played_by_the_model(seed, teams=50, matches=1200):
    """Sample both performances of each match, with a margin of 1 and a home advantage of 0.9."""
    random = np.random.default_rng(seed)
    strength = random.normal(0, 2.4, teams)
    inconsistency = 1.7 * random.lognormal(0, 0.25, teams)
    home = random.integers(teams, size=matches)
    away = (home + random.integers(1, teams, size=matches)) % teams
    neutral = random.random(matches) < 0.3
    lead = random.normal(strength[home] + 0.9 * ~neutral, inconsistency[home])
    lead -= random.normal(strength[away], inconsistency[away])
    names = np.array([f"Team {number:02}" for number in range(teams)])
    results = zip(names[home], names[away], 1 * (lead > 1), 1 * (lead < -1), strict=True)
    return written_history(list(results), neutral), strength - strength.mean()


def test_90_percent_intervals_cover_simulated_strengths():
    covered, home_advantages = [], []
    for seed in range(5):
        history, truth = played_by_the_model(seed)
        fit = SYSTEM.sample(history, [], SamplerSettings(draws=500, max_rhat=1.05, min_ess=100))
        low, high = np.quantile(fit.draws, [0.05, 0.95], axis=0)
        covered.extend((low < truth) & (truth < high))
        home_advantages.append(SYSTEM.estimate(history).parameters["home_advantage"])
    assert 0.84 < np.mean(covered) < 0.96
    assert np.mean(home_advantages) == pytest.approx(0.9, abs=0.15)


def test_forecasts_are_the_chances_of_the_two_performances():
    history = simulated_history()
    estimate = SYSTEM.estimate(history)
    fixtures = history.matches.tail(12)
    forecasts = SYSTEM.forecast(estimate, fixtures)
    for label, fixture in fixtures.iterrows():
        home, away = (
            estimate.teams.loc[fixture["home_team"]],
            estimate.teams.loc[fixture["away_team"]],
        )
        advantage = 0 if fixture["neutral"] else estimate.parameters["home_advantage"]
        lead = home["rating"] - away["rating"] + advantage
        noise = np.hypot(home["inconsistency"], away["inconsistency"])
        expected = np.exp([log_chance(lead, noise, 1, result) for result in (1, 0, -1)])
        np.testing.assert_allclose(forecasts.loc[label, OUTCOMES], expected, rtol=1e-6)


AWKWARD = {
    "one match": [("A", "B", 1, 0)],
    "only draws": [("A", "B", 0, 0), ("B", "A", 1, 1), ("A", "C", 2, 2)],
    "a mismatch": [("A", "B", 31, 0), ("B", "A", 0, 20), ("B", "C", 9, 0)] * 60,
    "an island and a one-match team": [("A", "B", 2, 0), ("B", "A", 1, 1), ("C", "D", 1, 0)] * 8
    + [("E", "A", 0, 1)],
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_histories_stay_finite(name):
    history = written_history(AWKWARD[name])
    fit = SYSTEM.sample(history, [], SamplerSettings())
    assert fit.failure is None
    fixtures = pd.DataFrame(
        {"home_team": ["A", "B", "New"], "away_team": ["B", "New", "Newer"], "neutral": True}
    )
    estimate = SYSTEM.estimate(history)
    assert (estimate.teams.abs() < 100).all(axis=None)
    forecasts = SYSTEM.forecast(estimate, fixtures)
    assert (forecasts > 0).all(axis=None)
    np.testing.assert_allclose(forecasts.sum(axis=1), 1)
    assert forecasts.loc[2, "p_home"] == forecasts.loc[2, "p_away"]
    for ratings in (estimate.teams["rating"], fit.draws.mean()):
        assert ratings.abs().max() < 100
        assert name == "only draws" or ratings["A"] > ratings["B"]


def test_a_months_key_is_that_of_the_history_before_it():
    history, days = simulated_history(years=6), [date(2022, 3, 1), date(2025, 7, 1)]
    keys = SYSTEM.estimate_keys(history, days)
    assert keys == [SYSTEM.estimate_key(history.before(day)) for day in days]
    assert keys[0] != keys[1]


def test_the_fit_key_follows_the_results_in_the_window_and_the_settings():
    history = simulated_history(years=6)

    def key_with_result_turned(row):
        matches = history.matches.copy()
        won = matches.loc[row, "home_score"] > matches.loc[row, "away_score"]
        matches.loc[row, ["home_score", "away_score"]] = (0, 1) if won else (1, 0)
        return SYSTEM.estimate_key(replace(history, matches=matches))

    key = SYSTEM.estimate_key(history)
    assert key_with_result_turned(history.matches.index[0]) == key
    assert key_with_result_turned(history.matches.index[-1]) != key
    stored_otherwise = history.matches.astype({"home_score": "int16", "match_date": "M8[ms]"})
    assert SYSTEM.estimate_key(replace(history, matches=stored_otherwise)) == key
    assert Performance(friendly_weight=0.5).estimate_key(history) != key
    assert Performance(window_years=3).estimate_key(history) != key


def sampled_and_checked_against_the_mode(history, members):
    fit = SYSTEM.sample(history, members, SamplerSettings())
    assert (fit.attempts, fit.failure) == (1, None)
    ratings, draws = SYSTEM.estimate(history).teams["rating"], fit.draws.filter(list(members))
    ratings = ratings[draws.columns]
    assert ratings.corr(draws.mean(), method="spearman") > 0.995
    return ratings


def test_the_articles_top_30_is_reproduced(shared):
    history, members = real_history(shared, "men-2020")
    ratings = sampled_and_checked_against_the_mode(history.before(date(2020, 8, 17)), members)
    article = pd.read_csv(shared / "reference" / "article_top30.csv", index_col="team")["rank"]
    assert ratings.nlargest(30).index.isin(article.index).sum() >= 27
    assert article.corr(-ratings[article.index], method="spearman") >= 0.95
