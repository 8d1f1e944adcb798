"""Work out the venue and the tournament of an imported match, and say what was assumed."""

import re
from collections import defaultdict
from collections.abc import Callable

import pandas as pd

from pitchrank.matches.choosing import Row
from pitchrank.names import name_key
from pitchrank.registry import Registry
from pitchrank.registry.competitions import feed_name
from pitchrank.validation.matches import SIDES

SHORT_TOURNAMENTS = {
    "wc": "FIFA World Cup",
    "wcq": "FIFA World Cup qualification",
    "unl": "UEFA Nations League",
}
TOWNS_SINCE = pd.Timestamp("1995-01-01")
"""Before then, many cities were in countries that are gone."""


class Details:
    """`neutral` and `tournament` are the user's word for the rows that do not say."""

    def __init__(
        self,
        published: pd.DataFrame,
        registry: Registry,
        team: Callable[[str], str | None],
        neutral: bool | None,
        tournament: str | None,
    ) -> None:
        self._registry, self._team = registry, team
        self._neutral, self._tournament = neutral, tournament
        self._tournaments = {name_key(name): name for name in published["tournament"].unique()}
        self._countries: dict[str, set[str]] = defaultdict(set)
        places = published.loc[published["match_date"] >= TOWNS_SINCE, ["city", "country"]]
        for city, country in places.drop_duplicates().to_numpy():
            if city and country:
                self._countries[name_key(city)].add(team(country) or country)

    def complete(self, row: Row, fixture: Row | None) -> tuple[Row, list[str]]:
        """The row and what was assumed. `neutral` stays NaN if nothing tells it."""
        tournament, of_tournament = self._tournament_of(row, fixture)
        row, of_venue = self._placed(row, fixture)
        return row | {"tournament": tournament}, list(filter(None, [of_tournament, of_venue]))

    def _tournament_of(self, row: Row, fixture: Row | None) -> tuple[str, str]:
        if not row["tournament"] and fixture and fixture["tournament"]:
            return fixture["tournament"], "the tournament is that of the fixture"
        if not (given := row["tournament"] or self._tournament):
            return "Friendly", "it is a friendly (if not, give --tournament)"
        classes, key = self._registry.tournaments, name_key(given)
        name = self._tournaments.get(key, "")
        if classes.classify(name) == "other":
            name = SHORT_TOURNAMENTS.get(key) or feed_name(given, self._registry)
        if name == "Friendly" and "friendl" not in key:
            name = given
        if classes.listed_class(name) is None:
            return name, f"'{name}', which is not known, counts as {classes.classify(name)}"
        return name, "" if name_key(name) == key else f"'{given}' is {name}"

    def _placed(self, row: Row, fixture: Row | None) -> tuple[Row, str]:
        city, hosts = self._place(row)
        country = min(hosts) if len(hosts) == 1 else row["country"]
        row = row | {"city": city, "country": country}
        venue = name_key(row["venue"])
        if pd.notna(row["neutral"]):
            return row, ""
        if venue in ("n", "neutral"):
            return row | {"neutral": 1}, ""
        if venue in ("h", "home", "a", "away"):
            return _hosted_by(row, row["home_team" if venue[0] == "h" else "away_team"]), ""
        if country == row["away_team"]:
            return _hosted_by(row, country), "the second team is at home, since it is their country"
        if country == row["home_team"]:
            return _hosted_by(row, country), "the first team is at home, since it is their country"
        if hosts and not hosts & {row[side] for side in SIDES}:
            return row | {"neutral": 1}, "it is neutral, since the venue is in a third country"
        if fixture and fixture["country"]:
            row |= {"city": city or fixture["city"], "country": fixture["country"], "neutral": 1}
            placed = row if fixture["neutral"] else _hosted_by(row, fixture["home_team"])
            return placed, "the venue is that of the fixture"
        if self._neutral is None:
            return row, "" if row["played"] else "the fixture is neutral until its venue is known"
        if self._neutral:
            return row | {"neutral": 1}, "it is neutral, as --neutral says"
        return _hosted_by(row, row["home_team"]), "the first team is at home, as --hosted says"

    def _place(self, row: Row) -> tuple[str, set[str]]:
        """The city, and the countries that it may be in. A venue may be "ground, city, country"."""
        parts = [part.strip() for part in re.split(r"[,()]| - ", f"{row['venue']},{row['city']}")]
        parts = [part for part in reversed(parts) if part]
        town = next((part for part in parts if name_key(part) in self._countries), "")
        hosts = self._countries.get(name_key(town), set())
        named = {team for part in parts if (team := self._team(part))}
        if country := self._team(row["country"]):
            hosts = {country}
        elif named:
            # In "Atlanta, Georgia" the last word is no country, so both stay possible.
            hosts = hosts & named or (hosts | named)
        return town or row["city"], hosts


def _hosted_by(row: Row, host: str) -> Row:
    hosted = row | {"neutral": 0, "country": row["country"] or host}
    if host == row["home_team"]:
        return hosted
    swapped = (("home", "away"), ("away", "home"))
    return hosted | {f"{a}_{c}": row[f"{b}_{c}"] for a, b in swapped for c in ("team", "score")}
