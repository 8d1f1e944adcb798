"""The goals program against the model as documented, written again with none of its shortcuts."""

import numpy as np
from scipy import optimize
from scipy.linalg import block_diag

from pitchrank.ratings.goals import Goals
from pitchrank.ratings.goals.inputs import Inputs
from pitchrank.sampling import cmdstan
from tests.ratings.histories import eventful_history

KNEE = 2
SYSTEM = Goals(
    friendly_weight=0.4, memory_years=5, scoring_drift=0.05, surprise_limit=99, rout_knee=KNEE
)


class Documented:
    """The posterior over one long vector of effects, which begins with the newest strengths."""

    def __init__(self, inputs):
        prior, fixtures, (i, j) = inputs.prior, inputs.fixtures, inputs.schedule.sides.T
        period = np.digitize(inputs.years[-1] - inputs.years, [0.2, 0.8, 1.8, 3.2, 5, 8, 13])
        years = np.bincount(period, inputs.years) / np.bincount(period)
        self.teams, elapsed = len(prior.traits), np.minimum.outer(years, years)
        memory = np.exp(-abs(years[:, None] - years) / SYSTEM.memory_years)
        each, when = np.eye(self.teams), np.eye(len(years))[period]
        region = np.eye(prior.confederation.max() + 1)
        strengths = np.kron(memory, prior.between_teams)
        strengths += np.kron(np.ones_like(memory), prior.traits @ prior.traits.T)
        lead = (when[:, :, None] * (each[i] - each[j])[:, None]).reshape(len(i), -1)
        hosted, reserves = fixtures.hosted[:, None], fixtures.reserves[:, None]
        # Each effect's mean, covariance, terms in the home side's log rate, and sign in the other.
        effects = [
            (0, strengths, lead, -1),
            (0.2, 0.5**2 + SYSTEM.scoring_drift**2 * elapsed, when, 1),
            (0, SYSTEM.openness_sd**2 * each, each[i] + each[j], 1),
            (0.12, np.array([[0.1**2]]), hosted, -1),
            (0, SYSTEM.home_sd**2 * region, hosted * region[prior.confederation[i]], -1),
            (0, SYSTEM.reserve_sd**2 * each, reserves * (each[i] - each[j]), -1),
        ]
        means, covariances, terms, signs = zip(*effects, strict=True)
        sizes = [len(covariance) for covariance in covariances]
        self.mean = np.repeat(means, sizes)
        self.precision = np.linalg.inv(block_diag(*covariances))
        self.design = np.vstack([np.hstack(terms), np.hstack(terms) * np.repeat(signs, sizes)])
        self.edge = np.r_[inputs.venue_edge, -inputs.venue_edge]
        self.goals, self.weight = inputs.goals.T.ravel(), np.tile(inputs.weight, 2)

    def gradient_and_hessian(self, point):
        past = self.design @ point + self.edge - np.log(KNEE)
        rates = KNEE * np.where(past < 0, np.exp(past), 1 + past)
        gradient = self.weight * (self.goals / rates - 1) * rates.clip(max=KNEE) @ self.design
        curvature = np.where(past < 0, rates, self.goals * (KNEE / rates) ** 2)
        hessian = -self.design.T * (self.weight * curvature) @ self.design
        return gradient - self.precision @ (point - self.mean), hessian - self.precision


def test_the_mode_and_its_curvature_match_an_independent_calculation():
    history = eventful_history()
    inputs, data = Inputs.of(history, SYSTEM), SYSTEM.problem(history).data
    documented, order = Documented(inputs), np.argsort(~inputs.prior.affiliated, kind="stable")
    assert data["linked"] < data["teams"]
    assert np.ptp(data["edge"]) > 0.4
    assert 0.2 < data["plain"] / data["scores"] < 0.8
    best = optimize.root(documented.gradient_and_hessian, documented.mean, jac=True).x
    mode = {name: draw[0] for name, draw in cmdstan.find_mode(SYSTEM.program, data).items()}
    teams, reserve = documented.teams, mode["reserve"]
    np.testing.assert_allclose(mode["strength_now"], best[:teams][order], atol=2e-3)
    np.testing.assert_allclose(reserve, best[-teams:][order], atol=2e-3)

    # The reserve effects are in the same coordinates in both, so moving them costs the same.
    def stan(shift):
        point = mode | {"reserve": reserve + shift}
        program = cmdstan.load(SYSTEM.program)
        return program.log_prob(point, data, jacobian=False, sig_figs=14).loc[0, "lp__"]

    shift = np.random.default_rng(0).normal(0, 0.001, teams)
    hessian = documented.gradient_and_hessian(best)[1][-teams:, -teams:][np.ix_(order, order)]
    curvature = stan(shift) + stan(-shift) - 2 * stan(0)
    np.testing.assert_allclose(curvature, shift @ hessian @ shift, rtol=5e-3)
