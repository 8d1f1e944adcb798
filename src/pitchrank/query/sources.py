"""The state of each source of matches, as the last run left it."""

from pitchrank.health import Health
from pitchrank.query.listing import Listing, Row

COLUMNS = [
    "source",
    "state",
    "read_date",
    "last_match_date",
    "result_count",
    "fixture_count",
    "dispute_count",
    "problem",
]
DISPUTES_SAID = 5


def states(health: Health) -> Listing:
    rows = [
        {
            name: (row | {"state": _state(row), "read_date": row["read_on"]})[name]
            for name in COLUMNS
        }
        for row in health.sources
    ]
    if not rows:
        return Listing(COLUMNS, rows, notes=["No source has been read. Run `pitchrank run`."])
    notes = [row["problem"] for row in rows if row["problem"]]
    if any(row["dispute_count"] for row in rows):
        notes.append("Disputes count every year's, those of a date or a host included.")
    return Listing(COLUMNS, rows, "Sources", notes + health.doubts + disputes_in_words(health))


def disputes_in_words(health: Health) -> list[str]:
    """The newest disputes of a score or a team, a line each."""
    lines = [
        f"Disputed: {row['result']} of {row['match_date']} is from {row['chosen_source']}, and "
        f"{row['other_source']} has {row['other']}. It stands because {row['reason']}."
        for row in health.disputes[:DISPUTES_SAID]
    ]
    if more := len(health.disputes) - len(lines):
        lines.append(f"The last year has {more:,} more. `match_disputes` holds them all.")
    return lines


def _state(row: Row) -> str:
    return "failed" if row["problem"] else "good" if row["read_on"] else "not read"
