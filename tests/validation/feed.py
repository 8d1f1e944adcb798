"""Rows for small results files."""

from datetime import UTC, date, datetime, timedelta

from pitchrank.registry import load_registry

MEN = load_registry("men")
NOW = datetime(2024, 6, 1, 9, tzinfo=UTC)
HEADER = "date,home_team,away_team,home_score,away_score,tournament,city,country,neutral"
TEAMS = ["Peru", "Chile", "Japan", "Ghana", "Wales", "Jersey", "Isle of Man"]


def row(day="2020-01-01", home="Peru", away="Chile", score="2,1", neutral="FALSE", cup="Friendly"):
    return f"{day},{home},{away},{score},{cup},Lima,Peru,{neutral}"


def history(count):
    """One match a week, up to the end of 2019."""
    return [
        row(
            date(2019, 12, 31) - timedelta(weeks=count - 1 - n),
            TEAMS[n % 7],
            TEAMS[(n + 1 + n // 7 % 6) % 7],
            f"{n % 5},{n % 3}",
        )
        for n in range(count)
    ]


def edit(line, **cells):
    return ",".join((dict(zip(HEADER.split(","), line.split(","), strict=True)) | cells).values())


def messages(review, kind):
    return review.notices.loc[review.notices["kind"] == kind, "message"].tolist()
