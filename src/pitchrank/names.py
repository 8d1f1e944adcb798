"""The names of the tournaments' classes, and when two spellings name the same thing."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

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


@lru_cache(maxsize=10_000)
def name_key(name: str) -> str:
    """The name without case, accents or punctuation, with `St` and `&` spelt out."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("&", " and "))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = ("saint" if word == "st" else word for word in re.findall(r"[^\W_]+", plain))
    return " ".join(words) or name.strip()
