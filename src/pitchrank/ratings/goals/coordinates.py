"""Coordinates in which the posterior of `goals` is nearly standard normal, so that NUTS is quick.

They are linear and fixed: they change the speed and never the answer. An effect with a joint prior
is `root @ (scale * raw)`. The root gives it that prior exactly, and the scale is a guess at how far
the matches narrow each of the root's directions.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.linalg import block_diag, cholesky, eigh, solve

from pitchrank.ratings.system import Floats

USUAL_GOALS = 1.35


def coordinates(model: Mapping[str, Any]) -> dict[str, Any]:
    """The rest of the data of stan/goals.stan, from its priors and matches."""
    scorer, conceder = model["scorer"] - 1, model["conceder"] - 1
    teams = model["team"][scorer] - 1, model["team"][conceder] - 1
    # What a score tells of its log rate, from a guess at the rate.
    rates = 0.7 * model["goals"] + 0.3 * USUAL_GOALS
    told = model["weight"] * np.minimum(rates, model["rout_knee"]) ** 2 / rates

    def links(told: Floats) -> Floats:
        met = np.zeros((model["teams"], model["teams"]))
        np.add.at(met, teams, told)
        return np.asarray(met + met.T)

    everyone, reserves = links(told), links(model["reserves"][scorer] * told)
    by_period = np.bincount(model["period"][scorer] - 1, told)
    host = np.where(model["at_home"][scorer], scorer, conceder)
    region = model["confederation"][model["team"][host] - 1] - 1
    by_region = np.bincount(region, model["at_home"][host] * told, model["confederations"])
    level_root, about_level = _root(model["level_covariance"], np.diag(by_period))
    home_covariance = model["usual_home_sd"] ** 2 + model["home_sd"] ** 2 * np.eye(len(by_region))
    home_root, about_home = _root(home_covariance, np.diag(by_region))
    return {
        **_strengths(model, everyone, by_period / by_period.sum()),
        "level_root": level_root,
        "level_scale": (1 + about_level) ** -0.5,
        "home_root": home_root,
        "home_scale": (1 + about_home) ** -0.5,
        "openness_scale": (model["openness_sd"] ** -2 + everyone.sum(axis=1)) ** -0.5,
        "reserve_scale": (model["reserve_sd"] ** -2 + reserves.sum(axis=1)) ** -0.5,
    }


def _strengths(model: Mapping[str, Any], links: Floats, period_shares: Floats) -> dict[str, Any]:
    """If the same teams met in every period, a root for teams and one for periods would be exact.

    The teams that are not `linked` by the prior stay out of the first, which is most of the work.
    """
    linked, between = model["linked"], model["between_teams"]
    precision = np.diag(links.sum(axis=1)) - links
    team_root, about_teams = _root(between[:linked, :linked], precision[:linked, :linked])
    lone_sd = np.sqrt(between.diagonal()[linked:])
    about_teams = np.r_[about_teams, lone_sd**2 * precision.diagonal()[linked:]]
    period_root, about_periods = _root(model["between_periods"], np.diag(period_shares))
    trait_coordinates = solve(block_diag(team_root, np.diag(lone_sd)), model["trait"])
    constant_in_time = solve(period_root, np.ones(len(period_root)))
    about_traits = (constant_in_time**2).sum() * (trait_coordinates**2).sum(axis=0)
    return {
        "team_root": team_root,
        "lone_sd": lone_sd,
        "period_root": period_root,
        "strength_scale": (1 + np.outer(about_teams, about_periods)) ** -0.5,
        "trait_coordinates": trait_coordinates,
        "constant_in_time": constant_in_time,
        "trait_scale": (1 + about_traits) ** -0.5,
    }


def _root(covariance: Floats, precision: Floats) -> tuple[Floats, Floats]:
    """A root of the covariance whose columns the data inform independently, and by how much."""
    root = cholesky(covariance, lower=True)
    information, rotation = eigh(root.T @ precision @ root)
    return root @ rotation, information.clip(0)
