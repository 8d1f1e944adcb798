"""What a reader must know of a team's result beyond its score, and of a system's past."""

from collections.abc import Sequence

from pitchrank.query.connection import System
from pitchrank.query.listing import Row

HISTORY_SYSTEM = "elo"
"""The system that answers questions about the past, since it follows trophies most closely."""

ONE_SOURCE = "A result marked 'one source' counts in full, but no second source has confirmed it."


def strength_or_achievement(system: System) -> list[str]:
    """A note for whoever asks a strength model about the past."""
    if system.is_daily:
        return []
    return [
        f"This is how strong the teams were, which need not crown the champions. For what they had "
        f"achieved, use --system {HISTORY_SYSTEM}."
    ]


def remark(row: Row) -> str | None:
    """Scores are from the side of the team that is named first."""
    if row["played_goals_for"] is not None:
        return f"awarded; {row['played_goals_for']}-{row['played_goals_against']} on the pitch"
    return "awarded" if row["awarded"] else row["caution"]


def on_penalties(row: Row) -> str:
    """The words that follow a score, if a shoot-out did."""
    winner = row.get("shootout_winner")
    return f", {'won' if winner == row['team'] else 'lost'} on penalties" if winner else ""


def explanations(rows: Sequence[Row]) -> list[str]:
    """Notes for the remarks on these matches."""
    notes = [
        f"The result of {row['match_date']} is disputed: {row['detail']}."
        for row in rows
        if row.get("caution") == "disputed"
    ]
    return notes + [ONE_SOURCE] * any(row.get("caution") == "one source" for row in rows)
