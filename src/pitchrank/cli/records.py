"""The commands about history: all-time lists, and two teams' meetings."""

from datetime import date
from operator import itemgetter
from typing import Annotated

import typer

from pitchrank.cli import layouts
from pitchrank.cli.cells import RATING, SCORE, TEAM, chance, formatted
from pitchrank.cli.options import DatasetOption, FormatOption, HomeOption, day_option
from pitchrank.cli.output import Columns, say, show
from pitchrank.cli.queries import RECENT, Last, TeamName, Until
from pitchrank.errors import PitchrankError
from pitchrank.home import Home
from pitchrank.query import records as lists
from pitchrank.query.connection import connect
from pitchrank.query.listing import Row

IN_ONE_LIST, IN_EACH_LIST = 10, 5


def _end_of_run(row: Row) -> str | None:
    if row["defeat_date"]:
        return f"{row['opponent_period_name']}, {row['defeat_date']}"
    return "still running" if row["is_running"] else None


LAYOUTS: dict[str, Columns] = {
    "peaks": [TEAM, RATING, ("Date", itemgetter("peak_date"))],
    "reigns": [
        TEAM,
        ("Months", itemgetter("month_count")),
        ("From", formatted("first_month", "%Y-%m")),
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


def records(
    kind: Annotated[lists.Kind | None, typer.Argument(help="By default, a little of each.")] = None,
    system: Annotated[str | None, typer.Option(metavar="NAME", help="By default, elo.")] = None,
    since: Annotated[
        date | None, day_option("--from", "The first day, or month.", starts=True)
    ] = None,
    until: Until = None,
    top: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="How many. By default 10, or all as CSV or JSON."),
    ] = None,
    form: FormatOption = "table",
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """List the highest ratings, longest reigns, greatest upsets and longest unbeaten runs."""
    if form == "table":
        top = top or (IN_ONE_LIST if kind else IN_EACH_LIST)
    elif kind is None:
        raise PitchrankError(f"CSV and JSON hold one list. Name it: {', '.join(lists.KINDS)}.")
    with connect(Home.at(home, dataset)) as db:
        for place, each in enumerate([kind] if kind else lists.KINDS):
            if place:
                say("")
            show(lists.records(db, each, system, since, until, top), form, LAYOUTS[each])


def head_to_head(
    name: TeamName,
    other: TeamName,
    last: Last = None,
    form: FormatOption = "table",
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Show two teams' meetings, their tally, and their chances today."""
    last = last or (RECENT if form == "table" else None)
    with connect(Home.at(home, dataset)) as db:
        show(lists.head_to_head(db, name, other, last), form, layouts.TEAM_MATCHES)
