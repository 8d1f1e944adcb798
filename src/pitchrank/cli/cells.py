"""The cells and columns that several commands' tables share."""

from collections.abc import Sequence
from operator import itemgetter

from pitchrank.cli.output import Cell, Columns
from pitchrank.query.listing import Row, name_then
from pitchrank.query.remarks import on_penalties
from pitchrank.text import chance_text, percent_texts, rating_decimals


def formatted(name: str, spec: str) -> Cell:
    return lambda row: None if row.get(name) is None else format(row[name], spec)


def chances(row: Row, names: Sequence[str] = ("p_win", "p_draw", "p_loss")) -> str | None:
    """Those of a win, a draw and a loss."""
    shares = [row[name] for name in names]
    if None in shares:
        return None
    return "/".join(text.removesuffix("%") for text in percent_texts(shares)) + "%"


def each_chance(columns: Sequence[str]) -> Columns:
    """A column for each that is named `p_` and something."""
    names = (name for name in columns if name.startswith("p_"))
    return [(name[2:].replace("_", " ").capitalize(), chance(name)) for name in names]


def chance(name: str, decimals: int = 1) -> Cell:
    """A column of chances, as `checkable` has rounded them if it has."""

    def cell(row: Row) -> str | None:
        exact = row.get(name)
        return None if exact is None else chance_text(exact, decimals, row.get(f"shown_{name}"))

    return cell


def stakes(row: Row, prefix: str = "") -> str | None:
    """FIFA's points for a win, a draw and a loss."""
    points = [row[f"{prefix}{result}_points"] for result in ("win", "draw", "loss")]
    return None if None in points else " / ".join(f"{each:+z.1f}" for each in points)


def rating(row: Row, name: str = "rating") -> str | None:
    decimals = rating_decimals(row["rating"])
    return None if row[name] is None else f"{row[name]:.{decimals}f}"


def _rank_interval(row: Row) -> str | None:
    return None if row["rank_low"] is None else f"{row['rank_low']} to {row['rank_high']}"


def _score(row: Row) -> str:
    return f"{row['goals_for']}-{row['goals_against']}{on_penalties(row)}"


TEAM = ("Team", name_then)
RANKS = ("90% ranks", _rank_interval)
FIFA = ("FIFA", itemgetter("fifa_rank"))
SCORE = ("Score", _score)
RATING = ("Rating", rating)
