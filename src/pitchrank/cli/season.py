"""The commands about FIFA's ranking to come: who will be seeded, and whom to play."""

import re
from datetime import date
from operator import itemgetter
from pathlib import Path
from typing import Annotated

import typer

from pitchrank.cli import checkable
from pitchrank.cli.cells import FIFA, RANKS, TEAM, chances, each_chance, formatted, stakes
from pitchrank.cli.options import DatasetOption, FormatOption, HomeOption, day_option
from pitchrank.cli.output import Columns, show
from pitchrank.errors import PitchrankError
from pitchrank.home import Home
from pitchrank.query.connection import connect
from pitchrank.tournaments import RUNS

Among = Annotated[
    str | None,
    typer.Option(metavar="CONFEDERATION|FILE", help="Only these: such as CAF, or a list of teams."),
]
OPPONENTS_SHOWN = 20
OPPONENTS: Columns = [
    ("Opponent", itemgetter("opponent")),
    ("Confed.", itemgetter("confederation")),
    FIFA,
    ("Expected", formatted("expected_points", "+z.2f")),
    ("Win/draw/loss", chances),
    ("Points at stake", stakes),
    ("Booked", lambda row: row["fixture_count"] or None),
]


def seeding(
    on: Annotated[
        date | None, day_option("--on", "The ranking's day. By default, that of the next release.")
    ] = None,
    as_of: Annotated[
        date | None, day_option("--as-of", "Use no result or release from after this day.")
    ] = None,
    among: Among = None,
    pots: Annotated[
        str | None, typer.Option(metavar="N,N...", help="The size of each pot, best first.")
    ] = None,
    add: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own fixtures, to play as well.")
    ] = None,
    runs: Annotated[int, typer.Option(min=1, metavar="N", help="How often to play them.")] = RUNS,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="A seed repeats a result.")] = 0,
    form: FormatOption = "table",
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Give each team's range of FIFA ranks on a day to come, and its chance of each pot."""
    from pitchrank.fifa import seeding

    where, draw = Home.at(home, dataset), seeding.Draw(on, among, _sizes(pots))
    with connect(where) as db:
        listing = seeding.seeding(db, where, draw, as_of, add, runs, seed)
    show(listing, form, _seeding_layout(listing.columns), checkable.stages)


def opponents(
    team: Annotated[str, typer.Argument(metavar="TEAM", help="A name, or a FIFA or ISO code.")],
    day: Annotated[
        date | None, day_option("--date", "The match's day. By default, in the next window.")
    ] = None,
    venue: Annotated[
        str, typer.Option(metavar="home|away|neutral|CITY", help="Where the team would play.")
    ] = "home",
    among: Among = None,
    top: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="How many. By default 20, or all as CSV or JSON."),
    ] = None,
    form: FormatOption = "table",
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """List a team's possible friendlies, by the FIFA points to be expected from each."""
    from pitchrank.fifa.opponents import opponents

    top = top or (OPPONENTS_SHOWN if form == "table" else None)
    with connect(Home.at(home, dataset)) as db:
        listing = opponents(db, dataset, team, day, venue, among, top)
    show(listing, form, OPPONENTS)


def _seeding_layout(columns: list[str]) -> Columns:
    """FIFA's ranks to come and, in a draw, the places among its teams and the pots."""
    return [
        TEAM,
        ("Rank now", itemgetter("rank_now")),
        ("Points now", formatted("points_now", ".1f")),
        ("To play", lambda row: f"{round(row['matches_to_play'], 1):g}"),
        ("Mean points", formatted("points", ".1f")),
        ("Rank", itemgetter("rank_median")),
        RANKS,
        ("Place", lambda row: row.get("place_median")),
        (
            "90% places",
            lambda row: row.get("place_low") and "{place_low} to {place_high}".format(**row),
        ),
        *each_chance(columns),
    ]


def _sizes(pots: str | None) -> list[int]:
    if pots is not None and not re.fullmatch(r" *[0-9]{1,4}([, ]+[0-9]{1,4})*[, ]*", pots):
        raise PitchrankError(f"'{pots}' gives no sizes of pots. Write them as in 12,12,12.")
    return [int(size) for size in re.findall("[0-9]+", pots or "")]
