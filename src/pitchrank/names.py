"""When two spellings name the same thing."""

import re
import unicodedata


def name_key(name: str) -> str:
    """The name without case, accents or punctuation, with `St` and `&` spelt out."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("&", " and "))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    words = ("saint" if word == "st" else word for word in re.findall(r"[^\W_]+", plain))
    return " ".join(words) or name.strip()
