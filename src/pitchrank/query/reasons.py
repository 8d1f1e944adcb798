"""The rows of a move: a team's matches, and the other causes in the publication's words."""

from collections.abc import Sequence

from pitchrank.database import Database
from pitchrank.query.connection import System, fetch
from pitchrank.query.listing import Row
from pitchrank.query.period_names import PeriodNames
from pitchrank.query.remarks import on_penalties, remark


def reasons(
    db: Database, system: System, teams: Sequence[str], days: Row
) -> tuple[list[str], list[Row]]:
    """The columns, and rows whose `points` add up to each `team`'s move.

    `days` has the period's `since` and `until`.
    """
    values = {"system": system.name, "teams": list(teams), **days}
    columns, own = fetch(
        db, "listings/own_matches.sql", is_sequential=system.is_sequential, **values
    )
    kind = dict.fromkeys(["part", "cause"], "own_matches")
    names = PeriodNames(db)
    rows = [{**kind, "reason": _own_match(row, names), **row} for row in own]
    if system.is_sequential and not system.is_daily:
        rows += fetch(db, "listings/other_parts.sql", **values)[1]
    columns.remove("team")
    return ["part", "reason", *columns, "cause", "evidence"], rows


def main_reason(rows: Sequence[Row], team: str, change: float) -> Row:
    """The one that did most in the direction of the team's move, if the move can be split."""
    split = (row for row in rows if row["team"] == team and row["points"] is not None)
    main = max(split, key=lambda row: row["points"] * change, default={})
    return {"reason": main.get("reason"), "reason_points": main.get("points")}


def with_examples(db: Database, rows: Sequence[Row], values: Row) -> list[Row]:
    """After each of one team's reasons, the matches that did most in its direction.

    They have no `points`, since their `evidence` is already in the reason's.
    """
    telling, told = db.rows("listings/telling_matches.sql", **values), []
    names = PeriodNames(db)
    for row in rows:
        examples = [
            match | {"part": row["part"], "reason": _example(match, names), "points": None}
            for match in telling
            if match["cause"] == row["cause"] and match["evidence"] * row["points"] > 0
        ]
        told += [row, *examples[: row.get("matches_named", 0)]]
    return told


def _own_match(row: Row, names: PeriodNames) -> str:
    scored, conceded = row["goals_for"], row["goals_against"]
    opponent = names.on(row["match_date"], row["opponent"])
    verb = "Beat" if scored > conceded else "Lost to" if scored < conceded else "Drew with"
    ground = {"home": " at home", "away": " away", "neutral": ""}[row["venue"]]
    return f"{verb} {opponent} {scored}-{conceded}{ground}{on_penalties(row)}{_remarked(row)}"


def _example(row: Row, names: PeriodNames) -> str:
    home, away = (names.on(row["match_date"], row[side]) for side in ("home_team", "away_team"))
    return f"including {home} {row['home_score']}-{row['away_score']} {away}{_remarked(row)}"


def _remarked(row: Row) -> str:
    return f", {said}" if (said := remark(row)) else ""
