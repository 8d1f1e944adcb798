"""The goals program against the model as documented, written again with none of its shortcuts."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import optimize, special
from scipy.spatial.distance import cdist

from pitchrank.ratings.goals import Goals, inputs
from pitchrank.sampling import cmdstan
from tests.ratings.histories import simulated_history

SYSTEM = Goals(friendly_weight=0.4, blowout_margin=7)
GROUNDS = {"Bolivia": "La Paz", "Chile": "Santiago", "Japan": "Tokyo", "Kenya": "Nairobi"}
BLOWOUT, AS_COUNTED = (1, 14), (1, 11)


def partly_real_matches():
    """Six teams, of which four have real grounds, with some minor cups and a blow-out."""
    history = simulated_history(teams=6, years=3, matches_per_year=60)
    names = dict(zip(sorted(set(history.matches["home_team"])), GROUNDS, strict=False))
    matches = history.matches.replace(names)
    matches["city"] = matches["country"].map(GROUNDS).fillna("")
    matches.loc[::5, "tournament_class"] = "regional_cup"
    matches.loc[3, ["home_score", "away_score"]] = BLOWOUT
    return SYSTEM.matches_used(replace(history, matches=matches))


class Documented:
    def __init__(self, matches, data):
        teams = inputs.describe_teams(matches).index
        self.data = data
        self.i, self.j = (teams.get_indexer(matches[side]) for side in ("home_team", "away_team"))
        years = (matches["match_date"].max() - matches["match_date"]).dt.days.to_numpy() / 365.25
        self.period = np.sqrt(5 * years).astype(int)
        self.age = np.bincount(self.period, years) / np.bincount(self.period)
        friendly = (matches["tournament_class"] == "friendly").to_numpy()
        winter = matches["match_date"].dt.month.isin([12, 1]).to_numpy()
        self.minor = (matches["tournament_class"] == "regional_cup").to_numpy() | friendly & winter
        self.hosted = ~matches["neutral"].to_numpy()
        self.weight = np.where(friendly, SYSTEM.friendly_weight, 1)
        self.goals = matches[["home_score", "away_score"]].to_numpy(copy=True)
        self.goals[3] = AS_COUNTED
        nearness = np.exp(-cdist(data["position"], data["position"]) / SYSTEM.region_km)
        regional = np.outer(data["regional_sd"], data["regional_sd"]) * nearness
        memory = np.exp(-abs(self.age[:, None] - self.age) / SYSTEM.memory_years)
        self.precision = np.linalg.inv(np.kron(regional + np.diag(data["own_sd"] ** 2), memory))

    def log_prior(self, point):
        predicted = self.data["trait"] @ point["trait_effect"]
        excursion = (point["strength"] - predicted[:, None]).ravel()
        regional_home = point["confederation_home"][self.data["confederation"] - 1]
        normals = {
            "trait_effect": (0, 1),
            "usual_openness": (0.1, 0.25),
            "openness": (point["usual_openness"], SYSTEM.openness_sd),
            "usual_home": (0.12, 0.1),
            "confederation_home": (point["usual_home"], 0.05),
            "home": (regional_home, SYSTEM.home_sd),
            "home_fade": (0, 0.005),
            "reserve": (0, SYSTEM.reserve_sd),
        }
        squares = sum(np.sum(((point[x] - mean) / sd) ** 2) for x, (mean, sd) in normals.items())
        return -0.5 * (squares + excursion @ self.precision @ excursion)

    def log_posterior(self, point):
        i, j, period = self.i, self.j, self.period
        gap = (
            point["strength"][i, period]
            - point["strength"][j, period]
            + self.hosted * (point["home"][i] + point["home_fade"] * self.age[period])
            + self.minor * (point["reserve"][i] - point["reserve"][j])
            + self.data["venue_edge"]
        )
        level = point["openness"][i] + point["openness"][j]
        rates = np.exp(np.column_stack([level + gap, level - gap]))
        poisson = self.goals * np.log(rates) - rates - special.gammaln(self.goals + 1)
        return self.weight @ poisson.sum(axis=1) + self.log_prior(point)

    def mode(self, like):
        ends = np.cumsum([np.size(value) for value in like.values()])

        def point(flat):
            parts = zip(like, np.split(flat / 20, ends[:-1]), strict=True)
            return {name: part.reshape(np.shape(like[name])) for name, part in parts}

        found = optimize.minimize(lambda flat: -self.log_posterior(point(flat)), np.zeros(ends[-1]))
        return point(found.x)


def test_density_and_mode_match_an_independent_calculation():
    matches = partly_real_matches()
    data = SYSTEM.problem(matches, quick=True).data
    assert np.ptp(data["venue_edge"]) > 0.4
    documented, program = Documented(matches, data), cmdstan.load(SYSTEM.program)
    mode = {name: draw[0] for name, draw in cmdstan.find_mode(SYSTEM.program, data, {}).items()}
    strength_now = mode.pop("strength_now")
    shared = {name: value for name, value in mode.items() if name != "strength_raw"}
    no_strength = np.zeros_like(mode["strength_raw"])

    best = documented.mode(shared | {"strength": no_strength})
    np.testing.assert_allclose(strength_now, best["strength"][:, 0], atol=2e-3)
    for name, value in shared.items():
        np.testing.assert_allclose(value, best[name], atol=5e-3, err_msg=name)

    # Stan drops a constant. Its coordinates for the strengths are known at the mode and at zero.
    def stan(point):
        return program.log_prob(point, data, jacobian=False, sig_figs=14).loc[0, "lp__"]

    constant = stan(mode) - documented.log_posterior(best)
    random = np.random.default_rng(0)
    for spread in (0.01, 0.1, 0.5):
        point = {name: random.normal(0, spread, np.shape(value)) for name, value in shared.items()}
        expected = documented.log_posterior(point | {"strength": no_strength}) + constant
        assert stan(point | {"strength_raw": no_strength}) == pytest.approx(expected, abs=1e-3)
