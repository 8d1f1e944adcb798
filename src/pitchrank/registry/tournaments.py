"""The class of a tournament, which sets the weight of its matches."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from pitchrank.names import TournamentClass, name_key

OTHER_DATASET = {"men": "women", "women": "men"}
QUALIFYING = re.compile(r" (qualification|qualifiers?|qualifying)$")
QUALIFIER_OF: dict[TournamentClass, TournamentClass] = {
    "world_cup": "world_qualifier",
    "olympics": "world_qualifier",
    "continental_final": "continental_qualifier",
}
GUESSES: dict[str, TournamentClass] = {
    r"(fifa|olympic|^world cup).*qualif": "world_qualifier",
    r"qualif": "continental_qualifier",
    r"nations league": "nations_league",
    r"^fifa world cup": "world_cup",
    r"^(international )?friendl(y|ies)( match)?$": "friendly",
}


@dataclass(frozen=True)
class TournamentClasses:
    classes: Mapping[str, TournamentClass]

    def listed_class(self, name: str) -> TournamentClass | None:
        """The class on record for the tournament, or for the one that it qualifies for."""
        key = _key(name)
        if key in self.classes:
            return self.classes[key]
        finals = self.classes.get(QUALIFYING.sub("", key))
        return finals and QUALIFIER_OF.get(finals, finals)

    def classify(self, name: str) -> TournamentClass:
        """The class on record, or else the one that the name suggests."""
        guesses = (kind for words, kind in GUESSES.items() if re.search(words, _key(name)))
        return self.listed_class(name) or next(guesses, "other")


@dataclass(frozen=True)
class ForeignTournaments:
    """Those that only the other dataset's teams play. One that the user `classed` never is."""

    dataset: str
    classed: frozenset[str]

    def __contains__(self, name: str) -> bool:
        words, other = name_key(name).split(), OTHER_DATASET[self.dataset]
        if _key(name) in map(_key, self.classed) or {self.dataset, f"{self.dataset}s"} & {*words}:
            return False
        return bool({other, f"{other}s"} & {*words}) or _key(name) in _only_in(other)


@cache
def _only_in(dataset: str) -> frozenset[str]:
    return frozenset(map(_key, _tables()["only"][dataset]))


def _tables() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "tournaments.toml").read_text("utf-8"))


def load_tournaments(dataset: str, overrides: Mapping[str, TournamentClass]) -> TournamentClasses:
    tables = _tables()
    listed = {
        _key(name): kind
        for table in (tables["all"], tables.get(dataset, {}))
        for kind, names in table.items()
        for name in names
    }
    return TournamentClasses(listed | {_key(name): kind for name, kind in overrides.items()})


def _key(name: str) -> str:
    return name_key(name).replace("women s ", "")
