"""A new ranking in a few sentences: the leader, the largest moves, and the main reason for each."""

from datetime import timedelta

from pitchrank.database import Database
from pitchrank.query import moves, tables
from pitchrank.query.listing import Row

MOVES_EACH_WAY = 3


def news(db: Database, run_id: int) -> str | None:
    """None unless the run's snapshot of the default system is its first or has later matches."""
    for snapshot in db.rows("listings/new_snapshot.sql", run_id=run_id):
        leaders = ", ".join(f"{r['rank']}. {r['team']}" for r in tables.ranking(db, top=3).rows)
        seen = snapshot["earlier_match_date"]
        since = seen and seen + timedelta(days=1)
        movers = moves.movers(db, since=since, top=MOVES_EACH_WAY)
        lines = [
            f"{leaders}, with the matches to {snapshot['last_match_date']}.",
            f"{movers.title}:",
            *map(_move, movers.rows),
        ]
        return "\n".join(lines)
    return None


def _move(row: Row) -> str:
    move = f"{row['team']} {row['rating_change']:+.1f}, now number {row['rank']}."
    return f"{move} {row['reason']} ({row['reason_points']:+.1f})." if row["reason"] else move
