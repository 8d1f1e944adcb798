"""The options that several commands share."""

from calendar import monthrange
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from pitchrank.home import Dataset

Format = Literal["table", "csv", "json"]

HomeOption = Annotated[
    Path | None,
    typer.Option(
        "--home",
        envvar="PITCHRANK_HOME",
        metavar="DIR",
        help="Where the data lives. By default, the platform's user data folder.",
    ),
]
DatasetOption = Annotated[Dataset, typer.Option(help="Whose football.")]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the rows.")]
SystemOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="goals (the default), performance, elo, elo_classic, elo_wwr, or one of your own.",
    ),
]
SystemsOption = Annotated[
    list[str] | None,
    typer.Option("--system", metavar="NAME", help="A system; repeat for more. By default, all."),
]
SourceOption = Annotated[
    str | None,
    typer.Option(
        metavar="URL|DIR|FILE",
        help="A folder or address with results.csv, or a results table, in place of the feeds.",
    ),
]


def day_option(name: str, meaning: str, *, starts: bool = False) -> Any:
    """A date. A month stands for its last day, or its first if it `starts` a period."""
    return typer.Option(name, parser=partial(_day, starts=starts), metavar="DATE", help=meaning)


def _day(text: str, starts: bool) -> date:
    try:
        if text.count("-") > 1:
            return datetime.strptime(text, "%Y-%m-%d").date()
        first = datetime.strptime(text, "%Y-%m").date()
        return first if starts else first.replace(day=monthrange(first.year, first.month)[1])
    except ValueError:
        raise typer.BadParameter(f"'{text}' is not a date like 2024-06-30 or 2024-06.") from None
