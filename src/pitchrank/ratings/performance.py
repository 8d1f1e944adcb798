"""The `performance` model: wins, draws and losses explained by a strength and an inconsistency."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from pydantic import Field
from scipy.special import ndtr

from pitchrank.ratings.bayesian import StanSystem
from pitchrank.ratings.cmdstan import Draws
from pitchrank.ratings.sampling import Effort, Problem
from pitchrank.ratings.system import OUTCOMES, Estimate, History, last_years
from pitchrank.ratings.toolchain import STAN_FOLDER
from pitchrank.ratings.whitening import whitening

# The priors' medians, near what matches before 2018-08 give. A typical inconsistency is 1.
STRENGTH_SPREAD = 1.5
INCONSISTENCY_SPREAD = 0.25

MATCH_PRECISION = 0.25
"""Roughly what one result tells of the gap between two teams."""


class Performance(StanSystem):
    """A side wins when it performs more than 1 above the other. The rating is its mean."""

    program = STAN_FOLDER / "performance.stan"
    effort = Effort(warmup=150, draws=1800, adapt_delta=0.65)

    window_years: float = Field(4, gt=0, le=200, description="Years before the last match to use")
    friendly_weight: float = Field(1, gt=0, le=10, description="A friendly's weight; others have 1")

    def matches_used(self, history: History) -> pd.DataFrame:
        recent = last_years(history.matches, self.window_years)
        return recent[["home_team", "away_team", "neutral"]].assign(
            result=np.sign(recent["home_score"].astype(int) - recent["away_score"].astype(int)),
            weight=np.where(recent["tournament_class"] == "friendly", self.friendly_weight, 1.0),
        )

    def effort_for(self, matches: pd.DataFrame) -> Effort:
        """Few matches leave the posterior far from normal, where only small steps are safe."""
        return self.effort if len(matches) >= 1000 else replace(self.effort, adapt_delta=0.95)

    def problem(self, matches: pd.DataFrame, *, quick: bool) -> Problem:
        teams = pd.Index(sorted({*matches["home_team"], *matches["away_team"]}), name="team")
        numbered = matches.assign(
            home=teams.get_indexer(matches["home_team"]),
            away=teams.get_indexer(matches["away_team"]),
        )
        links = np.zeros((len(teams), len(teams)))
        np.add.at(links, (numbered["home"], numbered["away"]), MATCH_PRECISION * matches["weight"])
        links += links.T
        rough_sd, loose = whitening(links, STRENGTH_SPREAD)
        data = _results(numbered) | {
            "teams": len(teams),
            "usual_strength_spread": STRENGTH_SPREAD,
            "usual_inconsistency_spread": INCONSISTENCY_SPREAD,
            "quick": int(quick),
            "information": links.sum(axis=1),
            "rough_sd": rough_sd,
            "directions": loose.shape[1],
            "loose": loose,
        }
        # Each shared parameter's posterior precision: its prior's, and roughly the data's.
        played = matches["weight"].sum()
        precisions = {
            "log_margin": 4 + played / 6,
            "log_home": 4 + played / 40,
            "log_strength_spread": 4 + 0.7 * len(teams),
            "inconsistency_spread_raw": 12,
        }
        return Problem(
            data,
            partial(_estimate, teams),
            labels={"strength_raw": list(teams), "inconsistency_raw": list(teams)}
            | dict.fromkeys(precisions),
            metric=1 / np.r_[np.ones(2 * len(teams)), list(precisions.values())],
        )

    def forecast(self, estimate: Estimate, fixtures: pd.DataFrame) -> pd.DataFrame:
        """A team with no match in the window is average, and as uncertain as all teams vary."""
        known = estimate.parameters
        stranger = {
            "rating": 0,
            "inconsistency": np.hypot(known["typical_inconsistency"], known["rating_spread"]),
        }
        home, away = (
            estimate.teams.reindex(fixtures[side]).fillna(stranger).set_axis(fixtures.index)
            for side in ("home_team", "away_team")
        )
        advantage = np.where(fixtures["neutral"], 0, known["home_advantage"])
        lead = home["rating"] - away["rating"] + advantage
        noise = np.hypot(home["inconsistency"], away["inconsistency"])
        draw = ndtr((1 - abs(lead)) / noise) - ndtr((-1 - abs(lead)) / noise)
        chances = [ndtr((lead - 1) / noise), draw, ndtr((-lead - 1) / noise)]
        return pd.DataFrame(dict(zip(OUTCOMES, chances, strict=True)), index=fixtures.index)


def _estimate(teams: pd.Index, draws: Draws) -> Estimate:
    """Rescale so that the margin is 1, and centre the ratings on zero."""
    unit = np.exp(-draws["log_margin"])
    spread = INCONSISTENCY_SPREAD * np.exp(draws["inconsistency_spread_raw"])
    ratings = unit[:, None] * (draws["strength"] - draws["strength"].mean(axis=1, keepdims=True))
    inconsistency = unit[:, None] * np.exp(spread[:, None] * draws["inconsistency_raw"])
    columns = {
        "rating": ratings.mean(axis=0),
        "rating_sd": ratings.std(axis=0),
        "inconsistency": inconsistency.mean(axis=0),
    }
    parameters = {
        "home_advantage": unit * np.exp(draws["log_home"]),
        "typical_inconsistency": unit,
        "rating_spread": unit * np.exp(draws["log_strength_spread"]),
        "inconsistency_spread": spread,
    }
    return Estimate(
        pd.DataFrame(columns, index=teams),
        {name: float(values.mean()) for name, values in parameters.items()},
        ratings.astype(np.float32),
    )


def _results(matches: pd.DataFrame) -> dict[str, Any]:
    """Wins, seen from the winner, and draws, with the matches that are alike merged."""
    away_won = matches["result"] < 0
    rows = pd.DataFrame(
        {
            "drawn": matches["result"] == 0,
            "first": np.where(away_won, matches["away"], matches["home"]) + 1,
            "second": np.where(away_won, matches["home"], matches["away"]) + 1,
            "at_home": np.where(matches["neutral"], 0, np.where(away_won, -1, 1)),
        }
    )
    merged = matches["weight"].groupby([rows[column] for column in rows]).sum().reset_index()
    wins, draws = merged[~merged["drawn"]], merged[merged["drawn"]]
    return {
        "wins": len(wins),
        "winner": wins["first"],
        "loser": wins["second"],
        "loser_at_home": -wins["at_home"],
        "win_weight": wins["weight"],
        "draws": len(draws),
        "host": draws["first"],
        "guest": draws["second"],
        "host_at_home": draws["at_home"],
        "draw_weight": draws["weight"],
    }
