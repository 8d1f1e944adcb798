"""The claims that look like one source's slip, and so wait for a second source or an edit."""

from collections.abc import Iterable

import pandas as pd
from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from pitchrank.names import name_key
from pitchrank.registry import Registry
from pitchrank.validation.matches import SIDES, teams_in

RECORD_MATCHES = 30
GOALS_BEYOND_TWICE = 6
"""A score is next to impossible if a team lets in this many more than twice the most that it did in
its last `RECORD_MATCHES`. The men's feed has never passed 4, nor the women's real scores 5."""
LONG_NAME = 9
"""A slip is one letter wrong, missing or misplaced, or two in a name of this length."""


def misspelt(names: Iterable[str], registry: Registry) -> dict[str, str]:
    """Those names outside the registry that are a slip away from a team's, each with that team."""
    known = [key for key, team in registry.spellings.items() if team in registry.teams]
    meant = {}
    for name in set(names) - registry.teams:
        key = name_key(name)
        slips = 1 + (len(key) >= LONG_NAME)
        nearest = extractOne(key, known, scorer=OSA.distance, score_cutoff=slips)
        if nearest and key not in registry.aliased:
            meant[name] = registry.spellings[nearest[0]]
    return meant


def doubts(claims: pd.DataFrame, record: pd.DataFrame, registry: Registry) -> pd.Series:
    """Why each claim is doubted, or "". `record` has one row for each played match."""
    reasons = pd.Series("", claims.index, dtype=object)
    for label, (team, most) in _routs(claims, record).items():
        reasons[label] = f"{team} had let in at most {most} in their last {RECORD_MATCHES} matches"
    for name, team in misspelt(teams_in(claims), registry).items():
        reasons[(claims[SIDES] == name).any(axis=1)] = f"{name} is no known team, and may be {team}"
    return reasons


def _routs(claims: pd.DataFrame, record: pd.DataFrame) -> dict[int, tuple[str, int]]:
    """The claims whose score is next to impossible: the loser, and the most that it had let in."""
    past = _conceded(record).sort_values("match_date", kind="stable")
    rows = past.groupby("team").indices
    days, goals = past["match_date"].to_numpy("M8[D]"), past["goals"].to_numpy()
    heavy = _conceded(claims)
    heavy = heavy[heavy["goals"] >= GOALS_BEYOND_TWICE]
    found = {}
    dates = heavy["match_date"].to_numpy("M8[D]")
    for label, day, team, conceded in zip(
        heavy.index, dates, heavy["team"], heavy["goals"], strict=True
    ):
        own = rows.get(team, [])
        earlier = own[: days[own].searchsorted(day)][-RECORD_MATCHES:]
        if len(earlier) == RECORD_MATCHES:
            most = int(goals[earlier].max())
            if conceded >= 2 * most + GOALS_BEYOND_TWICE:
                found[label] = team, most
    return found


def _conceded(matches: pd.DataFrame) -> pd.DataFrame:
    sides = (["home_team", "away_score"], ["away_team", "home_score"])
    names = ["match_date", "team", "goals"]
    return pd.concat(matches[["match_date", *side]].set_axis(names, axis=1) for side in sides)
