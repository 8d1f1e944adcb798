"""The columns that each listing shows as a table."""

from operator import itemgetter

from pitchrank.cli.checkable import is_recounted, rating_decimals
from pitchrank.cli.output import Cell, Columns
from pitchrank.query.listing import Row
from pitchrank.query.remarks import remark
from pitchrank.text import chance_text, percent_texts


def _formatted(name: str, spec: str) -> Cell:
    return lambda row: None if row.get(name) is None else format(row[name], spec)


def _moved(name: str) -> Cell:
    return lambda row: None if row[name] is None else f"{row[name]:+d}" if row[name] else "0"


def _rating(row: Row, name: str = "rating") -> str | None:
    decimals = rating_decimals(row["rating"])
    return None if row[name] is None else f"{row[name]:.{decimals}f}"


def _gap(row: Row) -> str | None:
    gap = _moved("fifa_gap")(row)
    return None if gap is None else f"{gap}*" if is_recounted(row) else str(gap)


def _rating_interval(row: Row) -> str | None:
    low = _rating(row, "rating_low")
    return low and f"{low} to {_rating(row, 'rating_high')}"


def _rank_interval(row: Row) -> str | None:
    return None if row["rank_low"] is None else f"{row['rank_low']} to {row['rank_high']}"


def _chances(row: Row) -> str | None:
    chances = [row["p_win"], row["p_draw"], row["p_loss"]]
    return None if None in chances else _percents(chances)


def _percents(chances: list[float]) -> str:
    return "/".join(text.removesuffix("%") for text in percent_texts(chances)) + "%"


def at_stake(side: str) -> Cell:
    names = ("win_points", "draw_points", "loss_points")
    return lambda row: _stakes({name: row.get(f"{side}_{name}") for name in names})


def _venue(row: Row) -> str:
    return " ".join(filter(None, [row["city"] or row["country"], row["neutral"] and "(neutral)"]))


def chance(name: str, decimals: int = 1) -> Cell:
    """A column of chances, as `checkable` has rounded them if it has."""

    def cell(row: Row) -> str | None:
        exact = row.get(name)
        return None if exact is None else chance_text(exact, decimals, row.get(f"shown_{name}"))

    return cell


def outlook(columns: list[str]) -> Columns:
    """A tournament's stages and outcomes, or the positions in its groups."""
    chances = [name for name in columns if name.startswith("p_")]
    return [
        TEAM,
        ("Group", itemgetter("group")),
        *([("Points", _formatted("points", ".1f"))] if "points" in columns else []),
        *((name[2:].replace("_", " ").capitalize(), chance(name)) for name in chances),
    ]


def seeding(columns: list[str]) -> Columns:
    """FIFA's ranks to come and, in a draw, the places among its teams and the pots."""
    pots = [name for name in columns if name.startswith("p_pot_")]
    return [
        TEAM,
        ("Rank now", itemgetter("rank_now")),
        ("Points now", _formatted("points_now", ".1f")),
        ("To play", lambda row: f"{round(row['matches_to_play'], 1):g}"),
        ("Mean points", _formatted("points", ".1f")),
        ("Rank", itemgetter("rank_median")),
        RANKS,
        ("Place", lambda row: row.get("place_median")),
        (
            "90% places",
            lambda row: row.get("place_low") and "{place_low} to {place_high}".format(**row),
        ),
        *((name[2:].replace("_", " ").capitalize(), chance(name)) for name in pots),
    ]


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


def _stakes(row: Row) -> str | None:
    stakes = [row["win_points"], row["draw_points"], row["loss_points"]]
    return None if None in stakes else " / ".join(f"{points:+z.1f}" for points in stakes)


def _difference(score: str) -> Cell:
    def cell(row: Row) -> str | None:
        difference, margin = row[f"{score}_difference"], row[f"{score}_margin"]
        interval = f" ± {margin:.4f}" if margin else ""
        return f"{difference:+.4f}{interval}" if difference else None

    return cell


def _name_then(row: Row) -> str | None:
    return None if row["period_name"] == row["team"] else str(row["period_name"])


def _score(row: Row) -> str:
    winner = row.get("shootout_winner")
    shootout = f", {'won' if winner == row['team'] else 'lost'} on penalties" if winner else ""
    return f"{row['goals_for']}-{row['goals_against']}{shootout}"


def _end_of_run(row: Row) -> str | None:
    if row["defeat_date"]:
        return f"{row['opponent_period_name']}, {row['defeat_date']}"
    return "still running" if row["is_running"] else None


RANK = ("Rank", itemgetter("rank"))
TEAM: tuple[str, Cell] = ("Team", lambda row: row.get("period_name", row["team"]))
NAME_THEN = ("As", _name_then)
ELO: tuple[str, Cell] = ("Elo", lambda row: None if row["system"] == "elo" else row["elo_rank"])
RANKS = ("90% ranks", _rank_interval)
RATING = [("Rating", _rating), ("90% interval", _rating_interval)]
MOVE = ("Move", _moved("rank_change"))
FIFA = ("FIFA", itemgetter("fifa_rank"))
GAP = ("Gap", _gap)
SCORE = ("Score", _score)

RANKING: Columns = [RANK, TEAM, *RATING, RANKS, MOVE, ELO, FIFA, GAP]
TEAM_RATINGS: Columns = [
    ("System", itemgetter("system")),
    ("Rank", lambda row: row["rank"] or row["status"]),
    RANKS,
    *RATING,
    ("Schedule rank", itemgetter("schedule_rank")),
    ("Other confed.", _formatted("cross_confederation_share", ".0%")),
]
TEAM_HISTORY: Columns = [
    ("Month", _formatted("month", "%Y-%m")),
    NAME_THEN,
    RANK,
    RANKS,
    MOVE,
    RATING[0],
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
    ("Elo", _formatted("elo_change", "+.0f")),
    ("Tournament", itemgetter("tournament")),
    ("Remark", remark),
]
RECORDS: dict[str, Columns] = {
    "peaks": [TEAM, RATING[0], ("Date", itemgetter("peak_date"))],
    "reigns": [
        TEAM,
        ("Months", itemgetter("month_count")),
        ("From", _formatted("first_month", "%Y-%m")),
        ("To", lambda row: "still running" if row["is_running"] else f"{row['last_month']:%Y-%m}"),
    ],
    "upsets": [
        ("Among", itemgetter("occasion")),
        ("Date", itemgetter("match_date")),
        ("Winner", itemgetter("period_name")),
        SCORE,
        ("Loser", itemgetter("opponent_period_name")),
        ("Venue", itemgetter("venue")),
        ("Chance", chance("p_win")),
        ("Tournament", itemgetter("tournament")),
    ],
    "runs": [
        TEAM,
        ("Matches", itemgetter("match_count")),
        ("Won", itemgetter("wins")),
        ("Drawn", itemgetter("draws")),
        ("From", itemgetter("first_date")),
        ("To", itemgetter("last_date")),
        ("Ended by", _end_of_run),
    ],
}
MOVERS: Columns = [
    TEAM,
    ("Change", lambda row: f"{row['rating_change']:+.{1 if abs(row['rating']) > 20 else 3}f}"),
    RATING[0],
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
    ("Win/draw/loss", _chances),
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
    ("Points", _formatted("points", ".2f")),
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
    ("Weight", _formatted("importance", ".0f")),
    ("Win / draw / loss", _stakes),
    ("Expected", _formatted("expected_points", "+z.2f")),
    ("Points", _formatted("points", "+z.2f")),
    ("Release", lambda row: row["release_date"] or "next"),
    ("Tournament", lambda row: row["tournament"] + ", overturned" * (row["stage"] == "overturned")),
]
OPPONENTS: Columns = [
    ("Opponent", itemgetter("opponent")),
    ("Confed.", itemgetter("confederation")),
    FIFA,
    ("Expected", _formatted("expected_points", "+z.2f")),
    ("Win/draw/loss", _chances),
    ("Points at stake", _stakes),
    ("Booked", lambda row: row["fixture_count"] or None),
]
SOURCES: Columns = [
    ("Source", itemgetter("source")),
    ("State", itemgetter("state")),
    ("Last good download", lambda row: row.get("read_date")),
    ("Newest match", itemgetter("last_match_date")),
    ("Results", _formatted("result_count", ",")),
    ("Fixtures", _formatted("fixture_count", ",")),
    ("Disputes", _formatted("dispute_count", ",")),
    ("Bad rows", _formatted("quarantine_count", ",")),
]
FIXTURES: Columns = [
    ("Date", itemgetter("match_date")),
    ("Home", itemgetter("home_team")),
    ("Away", itemgetter("away_team")),
    (
        "Home/draw/away",
        lambda row: row["p_home"] and _percents([row["p_home"], row["p_draw"], row["p_away"]]),
    ),
    ("Home through", chance("p_home_through", 0)),
    ("FIFA points, home", at_stake("home")),
    ("FIFA points, away", at_stake("away")),
    ("Venue", _venue),
    ("Tournament", itemgetter("tournament")),
]
SCORELINES: Columns = [
    ("Score", lambda row: f"{row['home_score']}-{row['away_score']}"),
    ("Chance", chance("chance")),
]
SCORES: Columns = [
    ("Matches", lambda row: row["subset"].replace("_", "-")),
    ("System", itemgetter("system")),
    ("Count", _formatted("matches", ",")),
    ("Log loss", _formatted("log_loss", ".4f")),
    ("Difference", _difference("log_loss")),
    ("RPS", _formatted("rps", ".4f")),
    ("Difference", _difference("rps")),
]
