"""The ways in which tables and newspapers shorten a team's name."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import product

SHORT_WORDS = {
    **dict.fromkeys(("north", "northern"), ("n", "nth", "north")),
    **dict.fromkeys(("south", "southern"), ("s", "sth")),
    **dict.fromkeys(("and", "of", "the"), ("",)),
    **{word: (" ".join(word),) for word in ("usa", "us", "uae", "ussr", "dpr", "pr", "ir", "fyr")},
    "african": ("afr",),
    "american": ("am", "amer"),
    "british": ("br", "brit"),
    "central": ("c", "cent", "cen"),
    "democratic": ("dem",),
    "dominican": ("dom",),
    "dr": ("d r",),
    "east": ("e",),
    "equatorial": ("eq", "equ", "equat"),
    "grenadines": ("gren",),
    "herzegovina": ("herz", "h"),
    "islands": ("is", "isl", "isls"),
    "new": ("n",),
    "republic": ("rep",),
    "tobago": ("tob",),
    "united": ("utd",),
    "west": ("w",),
}


def short_spellings(spellings: Mapping[str, str]) -> dict[str, str]:
    """The keys of the names with any of their words shortened, where only one team fits."""
    teams = defaultdict(set)
    for key, team in spellings.items():
        for words in product(*((word, *SHORT_WORDS.get(word, ())) for word in key.split())):
            teams[" ".join(filter(None, words))].add(team)
    return {key: min(fit) for key, fit in teams.items() if len(fit) == 1}
