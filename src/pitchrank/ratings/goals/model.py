"""Fit stan/goals.stan, read ratings from it, and forecast from those."""

from functools import partial

import numpy as np
import pandas as pd

from pitchrank.ratings.bayesian import StanSystem
from pitchrank.ratings.goals import inputs
from pitchrank.ratings.goals.scorelines import scorelines
from pitchrank.ratings.goals.settings import GoalsSettings
from pitchrank.ratings.goals.venues import PLACE
from pitchrank.ratings.system import Estimate, History, last_years
from pitchrank.sampling.cmdstan import Draws
from pitchrank.sampling.nuts import Effort, Problem
from pitchrank.sampling.toolchain import STAN_FOLDER

AVERAGE_RATING = 1500
POINTS = 400
"""Rating points for one unit of log goals. A lead then means about what it means in Elo."""
RATES = (0.01, 20)
"""The fewest and the most goals that a side is ever expected to score."""
NEWCOMERS = 10
"""A team with no match is taken to be like this many of the latest to make their debuts."""
USED = [
    *("match_date", "tournament_class", "city", "country", "neutral"),
    *("home_team", "home_score", "home_confederation"),
    *("away_team", "away_score", "away_confederation"),
]


class Goals(GoalsSettings, StanSystem):
    """Poisson goals from each team's strength and openness. The rating is its strength today."""

    program = STAN_FOLDER / "goals.stan"
    effort = Effort(warmup=100, draws=1600, adapt_delta=0.65, step_size=0.25)

    def matches_used(self, history: History) -> pd.DataFrame:
        """The window's matches, with the year in which each side first played."""
        dates = history.matches["match_date"]
        firsts = (dates.groupby(history.matches[f"{side}_team"]).min() for side in inputs.SIDES)
        debut = pd.concat(firsts).groupby(level=0).min().dt.year
        recent = last_years(history.matches, self.window_years)
        return (
            recent[USED]
            .assign(**{f"{side}_debut": recent[f"{side}_team"].map(debut) for side in inputs.SIDES})
            .reset_index(drop=True)
        )

    def problem(self, matches: pd.DataFrame, *, quick: bool) -> Problem:
        """The variances are settings, so the quick fit and the full one share a posterior."""
        teams = inputs.describe_teams(matches)
        return Problem(inputs.stan_data(matches, teams, self), partial(_read, teams))

    def forecast(self, estimate: Estimate, fixtures: pd.DataFrame) -> pd.DataFrame:
        home, away = (_rows(estimate, fixtures[f"{side}_team"]) for side in inputs.SIDES)
        hosting = ~fixtures["neutral"].to_numpy(bool)
        reserves = inputs.fields_reserves(fixtures).to_numpy()
        points = home["rating"] - away["rating"] + hosting * home["home_advantage"]
        points += reserves * (home["reserve_effect"] - away["reserve_effect"])
        gap = points.to_numpy() / POINTS + inputs.venue_edge(fixtures, home, away, self)
        openness = (home["openness"] + away["openness"]).to_numpy() / POINTS

        friendly = (fixtures["tournament_class"] == "friendly").to_numpy()
        local = (fixtures["home_confederation"] == fixtures["away_confederation"]).to_numpy()
        cut = np.where(friendly & local, self.local_friendly_underdog_cut, self.underdog_cut)
        leads = np.array([gap, -gap])
        multiples = np.exp(openness + leads + cut * np.minimum(leads, 0))
        rates = np.clip(estimate.parameters["usual_goals"] * multiples, *RATES)
        draw_boost = np.where(friendly, self.friendly_draw_boost, self.draw_boost)
        return scorelines(rates[0], rates[1], draw_boost).set_axis(fixtures.index)


def _rows(estimate: Estimate, names: pd.Series) -> pd.DataFrame:
    newcomer = {
        "rating": estimate.parameters["newcomer_rating"],
        "home_advantage": estimate.parameters["home_advantage"],
        "openness": 0,
        "reserve_effect": 0,
    }
    return estimate.teams.reindex(names).fillna(newcomer).reset_index(drop=True)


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
