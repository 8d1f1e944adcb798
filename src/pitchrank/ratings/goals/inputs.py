"""Turn matches into the data of stan/goals.stan."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pitchrank.ratings.goals import venues
from pitchrank.ratings.goals.settings import GoalsSettings

SIDES = ("home", "away")
NEWEST_PERIOD_YEARS = 0.2
"""Period k ends k squared times this long before the last match."""
USUAL_POPULATION = 5e6
STATELESS_POPULATION = 3e5
"""For a team with no confederation, or whose name is not a country's."""
VOLATILITY_BY_POPULATION = -0.07
"""A team's own sd goes as this power of its population."""
CONFEDERATION_SD = 0.4
"""The prior sd of a confederation's effect on strength."""


def fields_reserves(matches: pd.DataFrame) -> pd.Series:
    """Whether a match is of a kind that clubs need not release their players for."""
    kind = matches["tournament_class"]
    in_winter = matches["match_date"].dt.month.isin([12, 1])
    return kind.isin(["regional_cup", "other"]) | ((kind == "friendly") & in_winter)


def describe_teams(matches: pd.DataFrame) -> pd.DataFrame:
    """Each team's latest confederation, the year of its debut, and its home ground."""
    columns = ["team", "confederation", "debut"]
    appearances = pd.concat(
        matches[[f"{side}_{column}" for column in columns]].set_axis(columns, axis=1)
        for side in SIDES
    )
    teams = appearances.sort_index(kind="stable").groupby("team").last()
    return teams.join(venues.home_grounds(matches, teams.index))


def venue_edge(
    matches: pd.DataFrame, home: pd.DataFrame, away: pd.DataFrame, settings: GoalsSettings
) -> NDArray[np.float64]:
    """What the two teams' journeys, from the grounds `home` and `away`, add to the first's lead.

    A host makes no journey, and hosts at its own ground unless the match says where.
    """
    hosting = ~matches[["neutral"]].to_numpy(bool)
    named = venues.locate(matches).to_numpy()
    places = np.where(hosting & np.isnan(named), home[venues.PLACE], named)
    venue = pd.DataFrame(places, columns=venues.PLACE)
    spared = venues.journeys(away, venue) - np.where(hosting, 0, venues.journeys(home, venue))
    return np.asarray(np.nan_to_num(spared) @ [settings.travel_cost, settings.climb_cost])


def stan_data(
    matches: pd.DataFrame, teams: pd.DataFrame, settings: GoalsSettings
) -> dict[str, Any]:
    """Everything that stan/goals/data.stan declares."""
    home, away = (teams.index.get_indexer(matches[f"{side}_team"]) for side in SIDES)
    scores = matches[["home_score", "away_score"]].to_numpy(float).T
    goals = scores - np.maximum(scores - scores[::-1] - settings.blowout_margin, 0) / 2
    friendly = matches["tournament_class"] == "friendly"
    return {
        **_teams(teams, settings),
        **_sides(matches, home, away),
        "matches": len(matches),
        "host_goals": goals[0],
        "guest_goals": goals[1],
        "venue_edge": venue_edge(matches, teams.iloc[home], teams.iloc[away], settings).round(5),
        "weight": np.where(friendly, settings.friendly_weight, 1),
        **settings.model_dump(
            include={"region_km", "memory_years", "openness_sd", "home_sd", "reserve_sd"}
        ),
    }


def _teams(teams: pd.DataFrame, settings: GoalsSettings) -> dict[str, Any]:
    confederation, names = pd.factorize(teams["confederation"], sort=True)
    people = np.where(teams["confederation"] == "", np.nan, venues.populations(teams.index))
    size = np.log(np.nan_to_num(people, nan=STATELESS_POPULATION).clip(1000) / USUAL_POPULATION)
    trait = np.column_stack(
        [
            CONFEDERATION_SD * np.eye(len(names))[confederation],
            settings.population_sd * (size - size.mean()),
            settings.debut_sd * (teams["debut"] - teams["debut"].mean()),
        ]
    )
    placed = teams["latitude"].notna().to_numpy()
    own_sd = settings.own_sd * np.exp(VOLATILITY_BY_POPULATION * size)
    return {
        "teams": len(teams),
        "position": np.nan_to_num(venues.positions_km(teams)),
        "confederations": len(names),
        "confederation": confederation + 1,
        "traits": trait.shape[1],
        "trait": trait,
        # A team that is not on the map is a region by itself.
        "own_sd": np.hypot(own_sd, settings.regional_sd * ~placed),
        "regional_sd": settings.regional_sd * placed,
    }


def _sides(matches: pd.DataFrame, home: NDArray[np.intp], away: NDArray[np.intp]) -> dict[str, Any]:
    """The periods, the distinct sides, and the two sides of each match."""
    years = (matches["match_date"].max() - matches["match_date"]).dt.days / 365.25
    period = pd.factorize(np.sqrt(years / NEWEST_PERIOD_YEARS).astype(int), sort=True)[0]
    roles = pd.DataFrame(
        {
            "team": np.concatenate([home, away]) + 1,
            "period": np.tile(period, 2) + 1,
            "at_home": np.concatenate([~matches["neutral"], np.zeros(len(away), int)]),
            "reserves": np.tile(fields_reserves(matches).astype(int), 2),
        }
    )
    alike = roles.groupby(list(roles))
    sides = alike.size().index.to_frame()
    host, guest = np.split(alike.ngroup().to_numpy() + 1, 2)
    return {
        "periods": period.max() + 1,
        "age": years.groupby(period).mean(),
        "sides": len(sides),
        **{column: sides[column].to_numpy() for column in sides},
        "host": host,
        "guest": guest,
    }
