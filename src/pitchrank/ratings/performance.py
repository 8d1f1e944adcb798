"""The `performance` model: wins, draws and losses explained by a strength and an inconsistency."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from pydantic import Field

from pitchrank.keys import content_key
from pitchrank.ratings.bayesian import Sampled
from pitchrank.ratings.chances import results
from pitchrank.ratings.history import History, as_played, last_years, window_keys
from pitchrank.ratings.sequential import Checkpoint
from pitchrank.ratings.system import Estimate, Floats, RefittedSystem
from pitchrank.ratings.whitening import whitening
from pitchrank.sampling import toolchain
from pitchrank.sampling.cmdstan import Draws, find_mode
from pitchrank.sampling.nuts import Effort, Problem

# The priors' medians, near what matches before 2018-08 give. A typical inconsistency is 1.
STRENGTH_SPREAD = 1.5
INCONSISTENCY_SPREAD = 0.25

MATCH_PRECISION = 0.25
"""Roughly what one result tells of the gap between two teams."""

EFFORT = Effort(warmup=150, draws=1500, adapt_delta=0.75)
MANY_MATCHES = 1000
"""Fewer leave the posterior far from normal, where only small steps are safe."""


class Performance(RefittedSystem, Sampled):
    """A side wins when it performs more than 1 above the other. The rating is its mean."""

    program = toolchain.STAN_FOLDER / "performance.stan"

    window_years: float = Field(4, gt=0, le=200, description="Years before the last match to use")
    friendly_weight: float = Field(1, gt=0, le=10, description="A friendly's weight; others have 1")

    def estimate_keys(self, history: History, days: Sequence[date]) -> list[str]:
        """Only the window counts, and of its scores only who won."""
        history = _played(history)
        own, counts = self.key, history.counts("matches", days)
        windows = window_keys(self._outcomes(history.matches), self.window_years, counts)
        return [content_key(own, window) for window in windows]

    def can_estimate(self, history: History) -> bool:
        return not history.matches["awarded"].all()

    def estimate(self, history: History) -> Estimate:
        """The posterior mode, with the spreads held so that it does not collapse them."""
        teams, data = self._data(history, quick=True)
        return _estimate(teams, find_mode(self.program, data))

    def problem(self, history: History, start: Checkpoint | None = None) -> Problem:
        teams, data = self._data(history, quick=False)
        played = data["win_weight"].sum() + data["draw_weight"].sum()
        # The posterior precision of each shared parameter: its prior's, and roughly the data's.
        precisions = [4 + played / 6, 4 + played / 40, 4 + 0.7 * len(teams), 12]
        return Problem(
            data,
            ["strength", "log_margin"],
            partial(_rating_draws, teams),
            EFFORT if played >= MANY_MATCHES else replace(EFFORT, adapt_delta=0.95),
            metric=1 / np.r_[np.ones(2 * len(teams)), precisions],
        )

    def _outcomes(self, matches: pd.DataFrame) -> pd.DataFrame:
        return matches[["match_date", "home_team", "away_team", "neutral"]].assign(
            result=np.sign(matches["home_score"].astype(int) - matches["away_score"].astype(int)),
            weight=np.where(matches["tournament_class"] == "friendly", self.friendly_weight, 1.0),
        )

    def _data(self, history: History, *, quick: bool) -> tuple[pd.Index, dict[str, Any]]:
        matches = self._outcomes(last_years(_played(history).matches, self.window_years))
        teams = pd.Index(sorted({*matches["home_team"], *matches["away_team"]}), name="team")
        numbered = matches.assign(
            home=teams.get_indexer(matches["home_team"]),
            away=teams.get_indexer(matches["away_team"]),
        )
        links = np.zeros((len(teams), len(teams)))
        np.add.at(links, (numbered["home"], numbered["away"]), MATCH_PRECISION * matches["weight"])
        links += links.T
        rough_sd, loose = whitening(links, STRENGTH_SPREAD)
        return teams, _results(numbered) | {
            "teams": len(teams),
            "usual_strength_spread": STRENGTH_SPREAD,
            "usual_inconsistency_spread": INCONSISTENCY_SPREAD,
            "quick": int(quick),
            "information": links.sum(axis=1),
            "rough_sd": rough_sd,
            "directions": loose.shape[1],
            "loose": loose,
        }

    def forecast(self, estimate: Estimate, fixtures: pd.DataFrame) -> pd.DataFrame:
        (home, away), hosted = estimate.sides(fixtures), ~fixtures["neutral"].to_numpy(bool)
        chances = results.performance(estimate.parameters, home, away, hosted)
        return pd.DataFrame(chances, fixtures.index)


def _played(history: History) -> History:
    """An awarded score says nothing of how the sides performed."""
    matches = as_played(history.matches)
    return replace(history, matches=matches[~matches["awarded"]])


def _ratings(draws: Draws) -> Floats:
    """Rescale so that the margin is 1, and centre the ratings on zero."""
    centred = draws["strength"] - draws["strength"].mean(axis=1, keepdims=True)
    return np.asarray(np.exp(-draws["log_margin"])[:, None] * centred)


def _rating_draws(teams: pd.Index, draws: Draws) -> pd.DataFrame:
    return pd.DataFrame(_ratings(draws), columns=teams)


def _estimate(teams: pd.Index, mode: Draws) -> Estimate:
    unit = np.exp(-mode["log_margin"][0])
    spread = INCONSISTENCY_SPREAD * np.exp(mode["inconsistency_spread_raw"][0])
    columns = {
        "rating": _ratings(mode)[0],
        "inconsistency": unit * np.exp(spread * mode["inconsistency_raw"][0]),
    }
    parameters = {
        "home_advantage": unit * np.exp(mode["log_home"][0]),
        "typical_inconsistency": unit,
        "rating_spread": unit * np.exp(mode["log_strength_spread"][0]),
        "inconsistency_spread": spread,
    }
    return Estimate(
        pd.DataFrame(columns, index=teams), {name: float(v) for name, v in parameters.items()}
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
