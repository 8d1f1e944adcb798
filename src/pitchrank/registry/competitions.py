"""The feed's name for a competition that another source names in its own way."""

import re
import tomllib
from functools import cache
from importlib.resources import files

from pitchrank.names import name_key
from pitchrank.registry.teams import Registry

ASIDES = re.compile(r"\b(wom[ae]n s|womens?|men s|mens?|w|femenina|feminine|(19|20)\d\d)\b")
QUALIFYING = re.compile(r"\b(qualif|prelim)")


def feed_name(name: str, registry: Registry) -> str:
    """The first rule in competitions.toml that fits gives the name.

    A cup that neither they nor the registry know is a friendly, as the feed lists most such.
    """
    words = " ".join(ASIDES.sub("", name_key(re.sub("[™®]", "", name))).split())
    for pattern, ours in _rules(registry.dataset):
        if pattern.match(words):
            return f"{ours} qualification" if QUALIFYING.search(words) else ours
    classes = registry.tournaments
    return name if classes.listed_class(name) or classes.classify(name) != "other" else "Friendly"


@cache
def _rules(dataset: str) -> list[tuple[re.Pattern[str], str]]:
    tables = tomllib.loads((files(__package__) / "competitions.toml").read_text("utf-8"))
    own = tables.get(dataset, {})
    return [(re.compile(rf"({words})\b"), own.get(n, n)) for n, words in tables["starts"].items()]
