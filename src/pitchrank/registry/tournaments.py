"""The class of a tournament, which sets the weight of its matches."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Literal

from pitchrank.names import name_key

TournamentClass = Literal[
    "world_cup",
    "olympics",
    "continental_final",
    "world_qualifier",
    "continental_qualifier",
    "nations_league",
    "regional_cup",
    "other",
    "friendly",
]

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
class Tournaments:
    """`foreign` holds those of the other dataset alone, and `own` those that the user listed."""

    classes: Mapping[str, TournamentClass]
    dataset: str
    foreign: frozenset[str]
    own: frozenset[str]

    def is_foreign(self, name: str) -> bool:
        """Whether the tournament is played by the other dataset's teams alone."""
        if _key(name) in self.own:
            return False
        if OTHER_DATASET[self.dataset] in name_key(name).replace("mens", "men").split():
            return True
        return self.dataset not in name_key(name).split() and _key(name) in self.foreign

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


def load_tournaments(dataset: str, overrides: Mapping[str, TournamentClass]) -> Tournaments:
    tables = tomllib.loads((files(__package__) / "tournaments.toml").read_text("utf-8"))
    listed = {
        _key(name): kind
        for table in (tables["all"], tables.get(dataset, {}))
        for kind, names in table.items()
        for name in names
    }
    own = {_key(name): kind for name, kind in overrides.items()}
    foreign = frozenset(map(_key, tables["only"][OTHER_DATASET[dataset]]))
    return Tournaments(listed | own, dataset, foreign, frozenset(own))


def _key(name: str) -> str:
    return name_key(name).replace("women s ", "")
