"""The filter against the model as documented, written again with none of its shortcuts."""

from dataclasses import replace

import numpy as np
from scipy import optimize
from scipy.linalg import block_diag

from pitchrank.ratings.goals import Goals
from pitchrank.ratings.goals.inputs import Inputs
from tests.ratings.histories import eventful_history, written_history

KNEE = 2
SYSTEM = Goals(
    memory_years=5, style_memory_years=9, scoring_drift=0.05, surprise_limit=99, rout_knee=KNEE
)


class Documented:
    """Every team is in the state from the start, with its excursion, and each day is dense."""

    def __init__(self, inputs):
        prior, self.inputs = inputs.prior, inputs
        self.teams, traits = prior.traits.shape
        regions, each = prior.confederation.max() + 1, np.eye(self.teams)
        covariances = {
            "level": [[0.5**2]],
            "home": [[0.1**2]],
            "regional_home": SYSTEM.home_sd**2 * np.eye(regions),
            "trait": np.eye(traits),
            "excursion": prior.between_teams,
            "openness": SYSTEM.openness_sd**2 * each,
            "reserve": SYSTEM.reserve_sd**2 * each,
        }
        self.names = np.repeat(list(covariances), [len(block) for block in covariances.values()])
        self.prior = self.covariance = block_diag(*covariances.values())
        self.mean = 0.2 * (self.names == "level") + 0.12 * (self.names == "home")
        self.strength = prior.traits @ self.pick("trait") + self.pick("excursion")

    def pick(self, name):
        return np.eye(len(self.names))[self.names == name]

    def wait(self, years):
        rate = (self.names == "excursion") / SYSTEM.memory_years
        rate += np.isin(self.names, ["openness", "regional_home"]) / SYSTEM.style_memory_years
        kept = np.exp(-years * rate)
        drift = SYSTEM.scoring_drift * (self.names == "level")
        self.mean = kept * self.mean
        self.covariance = self.prior + np.outer(kept, kept) * (self.covariance - self.prior)
        self.covariance += np.diag(years * drift**2)

    def play(self, rows):
        """Give each match's effect on the strengths."""
        inputs, pick = self.inputs, self.pick
        i, j = inputs.schedule.sides[rows].T
        home = pick("home") + pick("regional_home")[inputs.prior.confederation[i]]
        gap = self.strength[i] - self.strength[j] + inputs.fixtures.hosted[rows, None] * home
        gap += inputs.fixtures.reserves[rows, None] * (pick("reserve")[i] - pick("reserve")[j])
        level = pick("level") + pick("openness")[i] + pick("openness")[j]
        design = np.vstack([level + gap, level - gap])
        edge = np.r_[inputs.venue_edge[rows], -inputs.venue_edge[rows]]
        goals, weight = inputs.goals[rows].T.ravel(), np.tile(inputs.weight[rows], 2)

        def rates(pull):
            unbent = np.exp(design @ (self.mean + pull @ design @ self.covariance) + edge)
            return np.where(unbent < KNEE, unbent, KNEE * (1 + np.log(unbent / KNEE)))

        def slopes(pull):
            return rates(pull).clip(max=KNEE)

        pull = optimize.root(
            lambda pull: weight * (goals / rates(pull) - 1) * slopes(pull) - pull, 0 * goals
        ).x
        moves = pull[:, None] * design @ self.covariance
        curvature = design.T * (weight * slopes(pull) ** 2 / rates(pull)) @ design
        self.mean = self.mean + moves.sum(axis=0)
        self.covariance = np.linalg.inv(np.linalg.inv(self.covariance) + curvature)
        return sum(np.split(moves @ self.strength.T, 2))

    def to_points(self, teams):
        anchors = self.inputs.prior.affiliated & (np.arange(self.teams) < teams)
        return 400 * (np.eye(self.teams) - anchors / anchors.sum())[:teams]


def test_ratings_covariances_and_effects_match_a_dense_filter():
    history = eventful_history()
    inputs = Inputs.of(history, SYSTEM)
    documented, last_month, known = Documented(inputs), None, 0
    for played in SYSTEM.replay(history):
        month, account = np.datetime64(played.month, "M"), played.account()
        if last_month:
            documented.wait((month - last_month).astype(int) / 12)
        days = np.unique(inputs.days[played.rows])
        effects = np.vstack([documented.play(inputs.days == day) for day in days])
        points = documented.to_points(len(account.ratings))
        ratings = points @ documented.strength
        np.testing.assert_allclose(account.ratings, 1500 + ratings @ documented.mean, atol=0.5)
        covariance = ratings @ documented.covariance @ ratings.T
        np.testing.assert_allclose(account.covariance, covariance, atol=0.002 * covariance.max())
        if len(account.ratings) == known:
            np.testing.assert_allclose(account.effects, effects @ points.T, atol=0.5)
        last_month, known = month, len(account.ratings)
    assert known == 10


def test_a_debut_shifts_the_scale_at_its_own_match():
    history = written_history([("A", "B", 1, 1)] * 20 + [("A", "C", 9, 0), ("A", "B", 1, 1)])
    [played] = SYSTEM.replay(history)
    account = played.account()
    np.testing.assert_allclose(account.effects[:20].sum(axis=1), 0, atol=1e-9)
    np.testing.assert_allclose(account.effects[21].sum(), 0, atol=1e-9)
    assert account.effects[20, 1] > 30
    np.testing.assert_allclose(account.ratings.mean(), 1500)


def test_the_inputs_count_goals_and_weights_as_documented():
    history = written_history([("A", "B", 1, 14), ("A", "B", 8, 0), ("B", "A", 2, 2)])
    matches = history.matches.assign(tournament_class=["friendly", "world_cup", "other"])
    inputs = Inputs.of(
        replace(history, matches=matches), Goals(blowout_margin=7, friendly_weight=0.4)
    )
    assert inputs.goals.tolist() == [[1, 11], [7.5, 0], [2, 2]]
    assert inputs.weight.tolist() == [0.4, 1, 1]
    assert inputs.fixtures.reserves.tolist() == [True, False, True]
