"""A seeded world of invented teams, their matches and an official ranking that lags the truth."""

from dataclasses import dataclass, replace
from datetime import date
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from pitchrank.sources import eloratings
from pitchrank.sources.eloratings import Eloratings

STEMS = [
    "Ald",
    "Brev",
    "Cald",
    "Dorn",
    "Elv",
    "Farr",
    "Gald",
    "Hest",
    "Isk",
    "Jorv",
    "Kest",
    "Lum",
    "Marl",
    "Norv",
    "Ost",
    "Pell",
    "Quor",
]
JOINTS = ["", "en", "ar", "ov", "im"]
ENDINGS = ["avia", "mark", "oria", "onia", "esse", "istan", "land", "ica"]
CONFEDERATIONS = ["NORTH", "SOUTH", "EAST", "WEST"]
TOURNAMENTS = {
    "Friendly": "friendly",
    "FIFA World Cup qualification": "world_qualifier",
    "FIFA World Cup": "world_cup",
}
MEAN_GOALS = 1.2
HOME_ADVANTAGE = 0.14
STRENGTH_SD = 0.38
DRIFT_PER_ROOT_YEAR = 0.06
DAYS_BETWEEN_MATCH_DAYS = 7


@dataclass(frozen=True)
class World:
    """`strengths` is the truth on the last day: a lead of x multiplies goals by exp(x)."""

    teams: pd.DataFrame
    matches: pd.DataFrame
    releases: pd.DataFrame
    strengths: pd.Series

    def write(self, folder: Path) -> None:
        """Write a source folder, and the registry of its teams as `teams.csv`."""
        folder.mkdir(parents=True, exist_ok=True)
        results = self.matches.loc[:, "match_date":"neutral"].rename(columns={"match_date": "date"})
        results.to_csv(folder / "results.csv", index=False)
        self.teams.assign(member=True, start_date="", end_date="").to_csv(
            folder / "teams.csv", index=False
        )
        releases = self.releases.merge(self.teams.rename(columns={"fifa_code": "code"}))
        releases.to_csv(folder / "fifa_rankings.csv", index=False)

    def as_a_late_feed(self) -> "World":
        """Without the last day's matches, and with the newest narrow win given to the loser."""
        days = self.matches["match_date"]
        matches, scores = self.matches[days < days.max()].copy(), ["home_score", "away_score"]
        slip = matches.index[(matches["home_score"] - matches["away_score"]).abs() == 1][-1]
        matches.loc[[slip], scores] = matches.loc[[slip], scores[::-1]].to_numpy()
        return replace(self, matches=matches)

    def write_second_source(self, folder: Path) -> None:
        """Add the last two calendar years and some fixtures, in eloratings.net's form.

        The fixtures are the return matches of the last day's. Every other one has only a month.
        A world with more matches than that source may send gets only the newest.
        """
        codes = dict(zip(self.teams["team"], self.teams["fifa_code"], strict=True))
        cups = {name: f"T{number}" for number, name in enumerate(TOURNAMENTS)}
        files: dict[str, list[list[object]]] = {
            eloratings.TEAMS: [[code, name] for name, code in codes.items()],
            eloratings.TOURNAMENTS: [[code, name] for name, code in cups.items()],
            eloratings.FIXTURES: [],
        }
        days = self.matches["match_date"]
        last, due = days.max(), days.max() + pd.Timedelta(weeks=5)
        recent = self.matches[days.dt.year >= last.year - 1].tail(Eloratings.most_rows // 2)
        for at, match in enumerate(recent.to_dict("records")):
            day, cup = match["match_date"], cups[match["tournament"]]
            home, away, host = (codes[match[key]] for key in ("home_team", "away_team", "country"))
            score = match["home_score"], match["away_score"]
            result = [day.year, day.month, day.day, home, away, *score, cup, host]
            files.setdefault(f"{day.year}_results.tsv", []).append(
                result + [0] * (eloratings.RESULT_FIELDS - len(result))
            )
            if day == last:
                fixture = [due.year, due.month, due.day if at % 2 else "00", away, home, cup, away]
                files[eloratings.FIXTURES].append(
                    fixture + [0] * (eloratings.FIXTURE_FIELDS - len(fixture))
                )
        (folder / eloratings.FOLDER).mkdir(exist_ok=True)
        for name, rows in files.items():
            text = "".join("\t".join(map(str, row)) + "\n" for row in rows)
            (folder / eloratings.FOLDER / name).write_text(text, "utf-8")


def simulate(
    seed: int = 0,
    teams: int = 48,
    years: int = 12,
    matches_per_year: int = 300,
    end: date = date(2025, 12, 31),
) -> World:
    """Strengths drift as random walks, goals are Poisson, and most matches are regional."""
    rng = np.random.default_rng(seed)
    registry = _invent_teams(rng, teams)
    days = pd.date_range(end=end, periods=years * 52, freq=f"{DAYS_BETWEEN_MATCH_DAYS}D")
    region = np.arange(teams) % len(CONFEDERATIONS)
    drift = rng.normal(0, DRIFT_PER_ROOT_YEAR / np.sqrt(52), (len(days), teams))
    strength = rng.normal(0, STRENGTH_SD, teams) + drift.cumsum(axis=0)

    count = years * matches_per_year
    day, home = rng.integers(len(days), size=count), rng.integers(teams, size=count)
    tournament = rng.choice(list(TOURNAMENTS), size=count, p=[0.4, 0.5, 0.1])
    away = (home + rng.integers(1, teams, size=count)) % teams
    neighbour = np.minimum(away - region[away] + region[home], teams - 1)
    away = np.where(
        (tournament == "FIFA World Cup qualification") & (neighbour != home), neighbour, away
    )
    neutral = tournament == "FIFA World Cup"
    gap = strength[day, home] - strength[day, away] + HOME_ADVANTAGE * ~neutral
    names, confederations = registry["team"].to_numpy(), registry["confederation"].to_numpy()
    ground = day % teams
    for _ in range(2):  # past both sides, since neutral ground is neither's
        ground = (ground + ((ground == home) | (ground == away))) % teams
    host = names[np.where(neutral, ground, home)]
    matches = pd.DataFrame(
        {
            "match_date": days[day],
            "home_team": names[home],
            "away_team": names[away],
            "home_score": np.minimum(rng.poisson(MEAN_GOALS * np.exp(gap)), 30),
            "away_score": np.minimum(rng.poisson(MEAN_GOALS * np.exp(-gap)), 30),
            "tournament": tournament,
            "city": "Port " + host,
            "country": host,
            "neutral": neutral,
            "tournament_class": pd.Series(tournament).map(TOURNAMENTS),
            "home_confederation": confederations[home],
            "away_confederation": confederations[away],
            "awarded": False,
        }
    )
    pairing = pd.DataFrame(
        {"day": day, "low": np.minimum(home, away), "high": np.maximum(home, away)}
    )
    matches = matches[~pairing.duplicated()].sort_values(["match_date", "home_team", "away_team"])
    return World(
        registry,
        matches.reset_index(drop=True),
        _official_releases(rng, pd.DataFrame(strength, index=days, columns=names)),
        pd.Series(strength[-1], index=names),
    )


def _invent_teams(rng: np.random.Generator, count: int) -> pd.DataFrame:
    names = sorted(rng.choice(["".join(p) for p in product(STEMS, JOINTS, ENDINGS)], count, False))
    letters = [chr(ord("A") + i) for i in range(26)]
    codes = ["X" + "".join(pair) for pair in product(letters, repeat=2)]
    return pd.DataFrame(
        {
            "team": list(map(str, names)),
            "fifa_code": codes[:count],
            "confederation": np.resize(CONFEDERATIONS, count),
        }
    )


def _official_releases(rng: np.random.Generator, strength: pd.DataFrame) -> pd.DataFrame:
    """Every eight weeks: a two-year average of the truth, with a lasting error for each team."""
    error = rng.normal(0, STRENGTH_SD / 3, strength.shape[1])
    seen = (strength.rolling(104, min_periods=1).mean() + error).iloc[::8]
    points = (1500 + 400 * seen).round(2).rename_axis(index="release_date", columns="team")
    releases = points.stack().rename("points").reset_index()
    ranks = releases.groupby("release_date")["points"].rank(method="min", ascending=False)
    return releases.assign(rank=ranks.astype(int))[["release_date", "team", "rank", "points"]]
