"""Histories for the rating systems' tests: written out, simulated, or read from the real feed."""

import pandas as pd

from pitchrank.names import name_key
from pitchrank.ratings.history import History
from pitchrank.registry import load_registry
from pitchrank.sources.simulator import simulate

NO_RELEASES = pd.DataFrame(
    {"release_date": pd.to_datetime([]), "team": [], "rank": [], "points": []}
)


def written_history(results, neutral=False):
    """One match a day from (home, away, home goals, away goals)."""
    matches = pd.DataFrame(results, columns=["home_team", "away_team", "home_score", "away_score"])
    matches = matches.assign(
        match_date=pd.Timestamp("2020-01-01") + pd.to_timedelta(matches.index % 1000, unit="D"),
        tournament="Cup",
        city="",
        country="",
        neutral=neutral,
        tournament_class="other",
        home_confederation="",
        away_confederation="",
    )
    return History(matches.sort_values("match_date", kind="stable"), NO_RELEASES)


def simulated_history(seed=0, teams=16, years=4, matches_per_year=120):
    world = simulate(seed, teams, years, matches_per_year)
    return History(world.matches, world.releases)


def real_history(shared, folder):
    """A folder's played matches under the registry's names, and FIFA's members at its end."""
    registry = load_registry(folder.split("-")[0])
    matches = pd.read_csv(shared / "data" / folder / "results.csv", parse_dates=["date"])
    matches = matches.dropna(subset="home_score").rename(columns={"date": "match_date"})
    for side in ("home_team", "away_team"):
        matches[side] = matches[side].map(name_key).map(registry.spellings).fillna(matches[side])
    matches = registry.describe(matches.sort_values("match_date", kind="stable"))
    spells = registry.spells
    members = set(spells.loc[spells["member"] & spells["end_date"].isna(), "team"])
    return History(matches, NO_RELEASES), members
