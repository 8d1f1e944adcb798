"""Fit stan/goals.stan, read ratings from it, and forecast from those."""

from functools import partial

import numpy as np
import pandas as pd

from pitchrank.ratings.bayesian import StanSystem
from pitchrank.ratings.cmdstan import Draws
from pitchrank.ratings.goals import inputs
from pitchrank.ratings.goals.scorelines import scorelines
from pitchrank.ratings.goals.settings import GoalsSettings
from pitchrank.ratings.goals.venues import PLACE
from pitchrank.ratings.sampling import Effort, Problem
from pitchrank.ratings.system import Estimate, History
from pitchrank.ratings.toolchain import STAN_FOLDER

AVERAGE_RATING = 1500
POINTS = 400
"""Rating points for one unit of log goals. A lead then means about what it means in Elo."""
RATES = (0.01, 20)
"""The fewest and the most goals that a side is ever expected to score."""
NEWCOMERS = 10
"""A team with no match is taken to be like this many of the latest to make their debuts."""


class Goals(GoalsSettings, StanSystem):
    """Poisson goals from each team's strength and openness. The rating is its strength today."""

    program = STAN_FOLDER / "goals.stan"
    effort = Effort(warmup=100, draws=1600, adapt_delta=0.65, step_size=0.25)

    def matches_used(self, history: History) -> pd.DataFrame:
        matches = history.matches
        dates = matches["match_date"]
        debuts = pd.concat(
            dates.groupby(matches[f"{side}_team"]).min().dt.year for side in inputs.SIDES
        )
        debut = debuts.groupby(level=0).min()
        recent = matches[(dates.max() - dates).dt.days < 365.25 * self.window_years]
        columns = ["match_date", "tournament_class", "city", "country", "neutral"]
        for side in inputs.SIDES:
            recent = recent.assign(**{f"{side}_debut": recent[f"{side}_team"].map(debut)})
            columns += [
                f"{side}_{column}" for column in ("team", "score", "confederation", "debut")
            ]
        return recent[columns].reset_index(drop=True)

    def problem(self, matches: pd.DataFrame, *, quick: bool) -> Problem:
        """The variances are settings, so the quick fit and the full one share a posterior."""
        teams = inputs.describe_teams(matches)
        return Problem(inputs.stan_data(matches, teams, self), partial(_read, teams))

    def forecast(self, estimate: Estimate, fixtures: pd.DataFrame) -> pd.DataFrame:
        known = estimate.parameters
        newcomer = {
            "rating": known["newcomer_rating"],
            "openness": 0,
            "home_advantage": known["home_advantage"],
            "reserve_effect": 0,
        }
        home, away = (
            estimate.teams.reindex(fixtures[f"{side}_team"]).fillna(newcomer).reset_index(drop=True)
            for side in inputs.SIDES
        )
        lead = (
            (home["rating"] - away["rating"])
            + home["home_advantage"] * ~fixtures["neutral"].to_numpy(bool)
            + (home["reserve_effect"] - away["reserve_effect"])
            * inputs.fields_reserves(fixtures).to_numpy()
        ).to_numpy() / POINTS + inputs.venue_edge(fixtures, home, away, self)
        friendly = (fixtures["tournament_class"] == "friendly").to_numpy()
        local = (fixtures["home_confederation"] == fixtures["away_confederation"]).to_numpy()
        cut = np.where(friendly & local, self.local_friendly_underdog_cut, self.underdog_cut)
        leads = np.array([lead, -lead])
        openness = (home["openness"] + away["openness"]).to_numpy() / POINTS
        log_rates = np.log(known["usual_goals"]) + openness + leads + cut * np.minimum(leads, 0)
        rates = np.clip(np.exp(log_rates), *RATES)
        draw_boost = np.where(friendly, self.friendly_draw_boost, self.draw_boost)
        return scorelines(rates[0], rates[1], draw_boost).set_axis(fixtures.index)


def _read(teams: pd.DataFrame, draws: Draws) -> Estimate:
    """Put everything in points, measured from the average team that has a confederation."""
    affiliated = (teams["confederation"] != "").to_numpy()
    anchors = affiliated if affiliated.any() else ~affiliated
    strength = draws["strength_now"]
    ratings = AVERAGE_RATING + POINTS * (strength - strength[:, anchors].mean(1, keepdims=True))
    rating, openness = ratings.mean(axis=0), draws["openness"].mean(axis=0)
    usual_openness = openness[anchors].mean()
    style = POINTS * (openness - usual_openness)
    table = teams[PLACE].assign(
        rating=rating,
        rating_sd=ratings.std(axis=0),
        attack=rating + style,
        defence=rating - style,
        openness=style,
        home_advantage=POINTS * draws["home"].mean(axis=0),
        reserve_effect=POINTS * draws["reserve"].mean(axis=0),
    )
    latest = teams["debut"][anchors].nlargest(NEWCOMERS, keep="all").index
    parameters = {
        "usual_goals": np.exp(2 * usual_openness),
        "home_advantage": POINTS * draws["usual_home"].mean(),
        "newcomer_rating": table.loc[latest, "rating"].median(),
    }
    return Estimate(
        table,
        {name: float(value) for name, value in parameters.items()},
        ratings.astype(np.float32),
    )


WOMEN = Goals(
    friendly_weight=0.5,
    blowout_margin=4,
    own_sd=0.38,
    regional_sd=0.2,
    memory_years=50,
    openness_sd=0.13,
    home_sd=0.03,
    reserve_sd=0.04,
    travel_cost=0.023,
    climb_cost=0.055,
    underdog_cut=0.05,
    local_friendly_underdog_cut=0.3,
    draw_boost=0.8,
    friendly_draw_boost=1.05,
)
"""Chosen on women's matches before August 2018."""
