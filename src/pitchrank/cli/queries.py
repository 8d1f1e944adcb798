"""The commands that read the published database."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from pitchrank.cli import checkable, layouts
from pitchrank.cli.options import DatasetOption, FormatOption, HomeOption, SystemOption, day_option
from pitchrank.cli.output import say, show, tell
from pitchrank.fifa import listings as fifa_listings
from pitchrank.home import Home
from pitchrank.query import listings, moves, records, tables
from pitchrank.query.connection import connect, require_published

Month = Annotated[
    date | None, day_option("--month", "The month. By default, the last with a match.")
]
ComparedMonth = Annotated[
    date | None, day_option("--month", "The month. By default, the last that is comparable.")
]
EachWay = Annotated[int, typer.Option(min=1, metavar="N", help="How many teams in each direction.")]
Since = Annotated[
    date | None,
    day_option(
        "--from", "The first day, or month. By default, the period is one month.", starts=True
    ),
]
Until = Annotated[date | None, day_option("--to", "The last day, or month.")]
TeamName = Annotated[str, typer.Argument(metavar="TEAM", help="A name, or a FIFA or ISO code.")]
Last = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="How many rows. By default 12, or all as CSV or JSON."),
]
RECENT = 12


def table(
    system: SystemOption = None,
    day: Annotated[date | None, day_option("--date", "The table at the end of this date.")] = None,
    published: Annotated[
        bool, typer.Option("--published", help="As published by that date, and not restated.")
    ] = False,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the first N.")] = None,
    confederation: Annotated[str | None, typer.Option(metavar="C", help="Such as UEFA.")] = None,
    form: FormatOption = "table",
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Show a ranking, with intervals, movement, and Elo's and FIFA's ranks."""
    with connect(Home.at(home, dataset)) as db:
        listing = tables.ranking(db, system, day, top, confederation, published)
        show(listing, form, layouts.RANKING, checkable.ranking)


def team(
    name: TeamName,
    system: SystemOption = None,
    matches: Annotated[bool, typer.Option("--matches", help="Only its matches.")] = False,
    last: Last = None,
    form: FormatOption = "table",
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Show one team's ratings, peak, months and matches. CSV and JSON give the months."""
    overview = form == "table" and not matches
    last = last or (RECENT if form == "table" else None)
    with connect(Home.at(home, dataset)) as db:
        if overview:
            show(listings.team_ratings(db, name), form, layouts.TEAM_RATINGS)
            say("\n".join([*records.peak(db, name, system), ""]))
        if not matches:
            show(
                listings.team_history(db, name, system, last),
                form,
                layouts.TEAM_HISTORY,
                checkable.gaps,
            )
        if overview:
            say("")
        if overview or matches:
            show(listings.team_matches(db, name, last), form, layouts.TEAM_MATCHES)


def movers(
    system: SystemOption = None,
    month: Month = None,
    since: Since = None,
    until: Until = None,
    everyone: Annotated[bool, typer.Option("--all", help="Teams that did not play too.")] = False,
    top: EachWay = 10,
    form: FormatOption = "table",
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Show the teams whose rating rose and fell most, in a month or any period."""
    with connect(Home.at(home, dataset)) as db:
        listing = moves.movers(db, system, *moves.ends(month, since, until), top, everyone)
        show(listing, form, layouts.MOVERS)


def why(
    name: TeamName,
    system: SystemOption = None,
    since: Since = None,
    until: Until = None,
    form: FormatOption = "table",
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Split a team's move into its reasons. By default, in the last month in which it played."""
    with connect(Home.at(home, dataset)) as db:
        show(moves.why(db, name, system, since, until), form, layouts.WHY, checkable.points)


def compare(
    system: SystemOption = None,
    month: ComparedMonth = None,
    top: EachWay = 10,
    form: FormatOption = "table",
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Show the teams that FIFA underrates and overrates most."""
    with connect(Home.at(home, dataset)) as db:
        show(
            listings.disagreements(db, system, month, top),
            form,
            layouts.DISAGREEMENTS,
            checkable.gaps,
        )


def fifa(
    name: Annotated[
        str | None, typer.Argument(metavar="[TEAM]", help="Show this team's matches.")
    ] = None,
    imagined: Annotated[
        Path | None,
        typer.Option("--what-if", metavar="FILE", help="A table of imagined results to add."),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Only the first N. A team's table shows 12."),
    ] = None,
    form: FormatOption = "table",
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Project FIFA's next release, or show a team's FIFA points match by match."""
    top = top or (RECENT if name is not None and form == "table" else None)
    with connect(Home.at(home, dataset)) as db:
        if imagined:
            from pitchrank.fifa.what_if import only_moved, what_if

            listing = what_if(db, dataset, imagined, name, top)
            if form == "table" and not top:
                listing = only_moved(listing)
        elif name is None:
            listing = fifa_listings.next_release(db, top)
        else:
            listing = fifa_listings.team_points(db, name, top)
    show(listing, form, layouts.FIFA_RELEASE if name is None else layouts.FIFA_POINTS)


def sql(
    query: Annotated[str, typer.Argument(help="DuckDB SQL.")],
    form: FormatOption = "table",
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Run a read-only query on the published database."""
    with connect(Home.at(home, dataset)) as db:
        show(listings.query(db, query), form)


def dictionary(home: HomeOption = None, dataset: DatasetOption = "men") -> None:
    """Explain every published table and column, in Markdown."""
    from pitchrank.publication.dictionary import markdown

    with connect(Home.at(home, dataset)) as db:
        print(markdown(db), end="")


def report(home: HomeOption = None, dataset: DatasetOption = "men") -> None:
    """Open the report in a browser, and print its path."""
    import webbrowser

    where = Home.at(home, dataset)
    require_published(where)
    say(where.report)
    if not webbrowser.open(where.report.as_uri()):
        tell("No browser could be started: open that file in one.")
