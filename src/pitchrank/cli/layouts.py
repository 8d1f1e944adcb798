"""The columns of the tables of rankings, moves, FIFA's points and backtests."""

from operator import itemgetter

from pitchrank.cli.cells import FIFA, RANKS, RATING, SCORE, TEAM, chances, formatted, rating, stakes
from pitchrank.cli.checkable import is_recounted
from pitchrank.cli.output import Cell, Columns
from pitchrank.query.listing import Row
from pitchrank.query.remarks import remark
from pitchrank.text import change_decimals


def _moved(name: str) -> Cell:
    return lambda row: None if row[name] is None else f"{row[name]:+d}" if row[name] else "0"


def _gap(row: Row) -> str | None:
    gap = _moved("fifa_gap")(row)
    return None if gap is None else f"{gap}*" if is_recounted(row) else str(gap)


def _rating_interval(row: Row) -> str | None:
    low = rating(row, "rating_low")
    return low and f"{low} to {rating(row, 'rating_high')}"


def _expected_score(row: Row) -> str | None:
    scored, conceded = row["expected_goals_for"], row["expected_goals_against"]
    return None if scored is None else f"{scored:.1f}-{conceded:.1f}"


def _reason(row: Row) -> str:
    """An example stands in from its reason, and its points stay out of the column that adds up."""
    evidence = row["evidence"]
    return str(row["reason"]) if evidence is None else f"  {row['reason']} ({evidence:+.1f})"


def _points(row: Row) -> str | None:
    decimals = 3 if row["part"] == "unsplit" else 1
    points = row.get("shown_points", row["points"])
    return None if row["points"] is None else f"{points:+z.{decimals}f}"


def _difference(score: str) -> Cell:
    def cell(row: Row) -> str | None:
        difference, margin = row[f"{score}_difference"], row[f"{score}_margin"]
        interval = f" ± {margin:.4f}" if margin else ""
        return f"{difference:+.4f}{interval}" if difference else None

    return cell


def _name_then(row: Row) -> str | None:
    return None if row["period_name"] == row["team"] else str(row["period_name"])


RANK = ("Rank", itemgetter("rank"))
NAME_THEN = ("As", _name_then)
ELO: tuple[str, Cell] = ("Elo", lambda row: None if row["system"] == "elo" else row["elo_rank"])
INTERVAL = ("90% interval", _rating_interval)
MOVE = ("Move", _moved("rank_change"))
GAP = ("Gap", _gap)

RANKING: Columns = [RANK, TEAM, RATING, INTERVAL, RANKS, MOVE, ELO, FIFA, GAP]
TEAM_RATINGS: Columns = [
    ("System", itemgetter("system")),
    ("Rank", lambda row: row["rank"] or row["status"]),
    RANKS,
    RATING,
    INTERVAL,
    ("Schedule rank", itemgetter("schedule_rank")),
    ("Other confed.", formatted("cross_confederation_share", ".0%")),
]
TEAM_HISTORY: Columns = [
    ("Month", formatted("month", "%Y-%m")),
    NAME_THEN,
    RANK,
    RANKS,
    MOVE,
    RATING,
    FIFA,
    GAP,
    ("", lambda row: None if row["comparable"] else "not comparable"),
]
TEAM_MATCHES: Columns = [
    ("Date", itemgetter("match_date")),
    NAME_THEN,
    ("Opponent", itemgetter("opponent_period_name")),
    ("Venue", itemgetter("venue")),
    SCORE,
    ("Elo", formatted("elo_change", "+.0f")),
    ("Tournament", itemgetter("tournament")),
    ("Remark", remark),
]
MOVERS: Columns = [
    TEAM,
    ("Change", lambda row: f"{row['rating_change']:+.{change_decimals(row['rating'])}f}"),
    RATING,
    ("Played", itemgetter("matches_played")),
    RANK,
    MOVE,
    FIFA,
    ("FIFA's move", _moved("fifa_rank_change")),
    ("Main reason", lambda row: row["reason"] and f"{row['reason']} ({row['reason_points']:+.1f})"),
]
WHY: Columns = [
    ("Date", itemgetter("match_date")),
    ("Reason", _reason),
    ("Win/draw/loss", chances),
    ("Expected", _expected_score),
    ("Points", _points),
    ("Tournament", itemgetter("tournament")),
]
DISAGREEMENTS: Columns = [
    TEAM,
    RANK,
    RANKS,
    FIFA,
    GAP,
    ("FIFA has it", itemgetter("verdict")),
    ("", lambda row: "outside our interval" if row["fifa_outside_interval"] else None),
]
FIFA_RELEASE: Columns = [
    RANK,
    TEAM,
    ("Points", formatted("points", ".2f")),
    ("Played", lambda row: row["matches_played"] or None),
    ("Change", lambda row: f"{row['points_change']:+.2f}" if row["points_change"] else None),
    MOVE,
    ("Last release", itemgetter("previous_rank")),
    ("Without the file", lambda row: row.get("rank_without")),
    ("Our rank", itemgetter("our_rank")),
]
FIFA_POINTS: Columns = [
    ("Date", itemgetter("match_date")),
    NAME_THEN,
    ("Opponent", itemgetter("opponent_period_name")),
    SCORE,
    ("Weight", formatted("importance", ".0f")),
    ("Win / draw / loss", stakes),
    ("Expected", formatted("expected_points", "+z.2f")),
    ("Points", formatted("points", "+z.2f")),
    ("Release", lambda row: row["release_date"] or "next"),
    ("Tournament", lambda row: row["tournament"] + ", overturned" * (row["stage"] == "overturned")),
]
SCORES: Columns = [
    ("Matches", lambda row: row["subset"].replace("_", "-")),
    ("System", itemgetter("system")),
    ("Count", formatted("matches", ",")),
    ("Log loss", formatted("log_loss", ".4f")),
    ("Difference", _difference("log_loss")),
    ("RPS", formatted("rps", ".4f")),
    ("Difference", _difference("rps")),
]
