"""Histories for the rating systems' tests: written out, simulated, or read from the real feed."""

from dataclasses import replace

import numpy as np
import pandas as pd

from pitchrank.names import name_key
from pitchrank.ratings.history import SIDES, History
from pitchrank.registry import load_registry
from pitchrank.sources.simulator import simulate
from pitchrank.validation import awarded
from pitchrank.validation.matches import with_pair

NO_RELEASES = pd.DataFrame(
    {"release_date": pd.to_datetime([]), "team": [], "rank": [], "points": []}
)
GROUNDS = {
    "Bolivia": "La Paz",
    "Japan": "Tokyo",
    "Kenya": "Nairobi",
    "Chile": "Santiago",
    "Peru": "Lima",
}
DEBUTS = ["2023-06-10", "2024-03-15", "2024-03-15", "2024-10-01", "2025-05-20"]


def written_history(results, neutral=False):
    """One match a day from (home, away, home goals, away goals)."""
    matches = pd.DataFrame(results, columns=["home_team", "away_team", "home_score", "away_score"])
    matches = matches.assign(
        match_date=pd.Timestamp("2020-01-01") + pd.to_timedelta(matches.index % 1000, unit="D"),
        tournament="Cup",
        city="",
        country="",
        neutral=neutral,
        awarded=False,
        tournament_class="other",
        home_confederation="",
        away_confederation="",
    )
    return History(matches.sort_values("match_date", kind="stable"), NO_RELEASES)


def simulated_history(seed=0, teams=16, years=4, matches_per_year=120):
    world = simulate(seed, teams, years, matches_per_year)
    return History(world.matches, world.releases)


def squad_values(teams, first, last):
    """Monthly values that wander, and have nothing to do with the teams' strengths."""
    rng, days = np.random.default_rng(0), pd.date_range(first, last, freq="MS", name="value_date")
    walks = rng.normal(0, 0.05, (len(days), len(teams))).cumsum(axis=0)
    values = 1e7 * np.exp(rng.normal(0, 1, len(teams)) + walks)
    table = pd.DataFrame(values.round(), days, pd.Index(teams, name="team"))
    return table.stack().rename("value").reset_index()


def eventful_history():
    """Ten teams, some real, with late debuts, outsiders, minor cups, blow-outs and empty months."""
    matches = simulated_history(teams=10, years=3, matches_per_year=150).matches
    names = sorted(set(matches["home_team"]))
    for team, debut in zip(names[3:8], DEBUTS, strict=True):
        plays = (matches["home_team"] == team) | (matches["away_team"] == team)
        matches = matches[~plays | (matches["match_date"] >= debut)]
    matches = matches[~matches["match_date"].between("2024-07-01", "2024-09-30")]
    matches = matches.reset_index(drop=True)
    for side in SIDES:
        matches.loc[matches[f"{side}_team"] == names[6], f"{side}_confederation"] = ""
    matches = matches.replace(dict(zip(names, GROUNDS, strict=False)))
    matches["city"] = matches["country"].map(GROUNDS).fillna("")
    matches.loc[matches.index % 3 == 0, "city"] = "Santa Cruz"
    matches.loc[::5, "tournament_class"] = "regional_cup"
    matches.loc[3, ["home_score", "away_score"]] = 1, 14
    return History(matches, NO_RELEASES)


def real_history(shared, folder):
    """A folder's played matches under the registry's names, and FIFA's members at its end."""
    registry = load_registry(folder.split("-")[0])
    matches = pd.read_csv(shared / "data" / folder / "results.csv", parse_dates=["date"])
    matches = _named(matches.dropna(subset="home_score"), registry)
    matches = registry.describe(matches.sort_values("match_date", kind="stable"))
    spells = registry.spells
    members = set(spells.loc[spells["member"] & spells["end_date"].isna(), "team"])
    history = History(matches.assign(awarded=False), NO_RELEASES)
    if (file := shared / "data" / folder / "goalscorers.csv").exists():
        scored = with_pair(_named(pd.read_csv(file, parse_dates=["date"]), registry))
        marks = awarded.mark(with_pair(matches), scored, history.matches["awarded"])
        history = replace(history, matches=matches.assign(awarded=marks))
    if (file := shared / "data" / folder / "squad_values.csv").exists():
        values = _named(pd.read_csv(file, parse_dates=["date"]), registry, ["team"])
        history = replace(history, squads=values.rename(columns={"match_date": "value_date"}))
    return history, members


def _named(rows, registry, columns=("home_team", "away_team")):
    names = {c: rows[c].map(name_key).map(registry.spellings).fillna(rows[c]) for c in columns}
    return rows.assign(**names).rename(columns={"date": "match_date"})
