"""The commands that forecast: announced fixtures, any match, and whole tournaments."""

from datetime import date
from operator import itemgetter
from pathlib import Path
from typing import Annotated

import typer

from pitchrank.cli import cells, checkable
from pitchrank.cli.options import (
    DatasetOption,
    Format,
    FormatOption,
    HomeOption,
    SystemOption,
    day_option,
)
from pitchrank.cli.output import Columns, say, show
from pitchrank.cli.programme import FIXTURES, show_programme
from pitchrank.errors import PitchrankError
from pitchrank.home import Home
from pitchrank.query.connection import connect
from pitchrank.query.listing import Listing
from pitchrank.text import apportioned, chance_text
from pitchrank.tournaments import RUNS

LEAST_SHOWN = 0.005
SCORELINES: Columns = [
    ("Score", lambda row: f"{row['home_score']}-{row['away_score']}"),
    ("Chance", cells.chance("chance")),
]


def fixtures(
    team: Annotated[str | None, typer.Option(metavar="T", help="Only this team's.")] = None,
    system: SystemOption = None,
    form: FormatOption = "table",
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Show the announced matches, with their chances and the FIFA points at stake."""
    from pitchrank.fifa import stakes

    with connect(Home.at(home, dataset)) as db:
        listing = stakes.of_fixtures(db, dataset, team, system)
    if form == "table":
        show_programme(listing)
    else:
        show(listing, form)


def predict(
    home_team: Annotated[str, typer.Argument(metavar="[HOME]", help="A name or code.")] = "",
    away_team: Annotated[str, typer.Argument(metavar="[AWAY]", help="A name or code.")] = "",
    neutral: Annotated[
        bool | None,
        typer.Option(
            "--neutral/--hosted",
            help="Neither is at home, or the first is. By default the venue decides.",
            show_default=False,
        ),
    ] = None,
    venue: Annotated[
        str | None, typer.Option(metavar="CITY", help="A city, or 'city, country'.")
    ] = None,
    tournament: Annotated[
        str | None, typer.Option(metavar="T", help="By default, a World Cup qualifier.")
    ] = None,
    day: Annotated[
        date | None,
        day_option("--date", "The match's day, for FIFA's weight and winter friendlies."),
    ] = None,
    knockout: Annotated[
        bool, typer.Option("--knockout", help="Add who goes through, extra time and penalties.")
    ] = False,
    scores: Annotated[bool, typer.Option("--scores", help="The chance of each score.")] = False,
    file: Annotated[
        Path | None,
        typer.Option("--file", metavar="FILE", help="A table with home_team and away_team."),
    ] = None,
    system: SystemOption = None,
    form: Annotated[
        Format | None, typer.Option("--format", help="By default a table, or CSV for a file.")
    ] = None,
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Forecast a match, or a spreadsheet of them: its chances, scores and FIFA points."""
    from pitchrank.fifa.stakes import with_stakes
    from pitchrank.forecasts import predictions

    if bool(file) == bool(away_team) or (file and home_team):
        raise PitchrankError("Give either two teams or --file.")
    if file and scores:
        raise PitchrankError("--scores is for one match. A file gets its three likeliest scores.")
    asked = predictions.Question(home_team, away_team, neutral, venue, tournament, day, knockout)
    with connect(Home.at(home, dataset)) as db:
        if file:
            from pitchrank.forecasts.spreadsheet import forecasts

            listing = with_stakes(db, dataset, forecasts(db, file, asked, system))
            show(listing, form or "csv", FIXTURES)
            return
        by_score = predictions.scores(db, asked, system) if scores else None
        listing = with_stakes(db, dataset, predictions.one(db, asked, system))
    if form in (None, "table"):
        _describe(listing, by_score)
    else:
        show(by_score or listing, form or "table")


def simulate(
    tournament: Annotated[
        str, typer.Argument(metavar="NAME|FILE", help="Such as world-cup-2026, or a TOML file.")
    ],
    as_of: Annotated[
        date | None, day_option("--as-of", "Use only what was known at the end of this day.")
    ] = None,
    runs: Annotated[int, typer.Option(min=1, metavar="N", help="How often to play it.")] = RUNS,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="A seed repeats a result.")] = 0,
    groups: Annotated[
        bool, typer.Option("--groups", help="Show the positions in the groups instead.")
    ] = False,
    form: FormatOption = "table",
    home: HomeOption = None,
    dataset: DatasetOption = "men",
) -> None:
    """Give each team's chances in a tournament: of each stage, and of qualifying or winning."""
    from pitchrank.tournaments import outlook

    where = Home.at(home, dataset)
    with connect(where) as db:
        listing = outlook.listing(db, where, tournament, as_of, runs, seed, groups)
    show(listing, form, _outlook_layout(listing.columns), checkable.stages)


def _outlook_layout(columns: list[str]) -> Columns:
    """A tournament's stages and outcomes, or the positions in its groups."""
    return [
        cells.TEAM,
        ("Group", itemgetter("group")),
        *([("Points", cells.formatted("points", ".1f"))] if "points" in columns else []),
        *cells.each_chance(columns),
    ]


def _say_chance(chance: float, event: str, rounded: float | None = None) -> None:
    say(f"{chance_text(chance, 1, rounded):>7}  {event}")


def _describe(listing: Listing, by_score: Listing | None) -> None:
    [row] = listing.rows
    say(listing.title)
    results = [row["p_home"], row["p_draw"], row["p_away"]]
    names = (f"{row['home_team']} win", "draw", f"{row['away_team']} win")
    for name, chance, share in zip(names, results, apportioned(results, 3), strict=True):
        _say_chance(chance, name, share)
    if row["score_1"]:
        scores = (f"{row[f'score_{n}']} ({chance_text(row[f'p_score_{n}'])})" for n in (1, 2, 3))
        say(f"Expected goals: {row['expected_home_goals']:.2f} to {row['expected_away_goals']:.2f}")
        say(f"Likeliest scores: {', '.join(scores)}")
    if "p_extra_time" in row:
        say("As a knock-out match, which is level after 90 minutes more often than others:")
        _say_chance(row["p_home_through"], f"{row['home_team']} go through")
        _say_chance(row["p_away_through"], f"{row['away_team']} go through")
        _say_chance(row["p_extra_time"], "extra time")
        _say_chance(row["p_penalties"], "penalties")
    if row["importance"]:
        say(f"FIFA points for a win, a draw and a loss, at a weight of {row['importance']:g}:")
        for side in ("home", "away"):
            say(f"  {cells.stakes(row, f'{side}_'):>21}  {row[f'{side}_team']}")
    if by_score:
        rows = [each for each in by_score.rows if each["chance"] >= LEAST_SHOWN]
        chances = [each["chance"] for each in rows]
        *shares, other = apportioned([*chances, 1 - sum(chances)], 3)
        rows = [each | {"shown_chance": share} for each, share in zip(rows, shares, strict=True)]
        rest = f"Any other score: {chance_text(1 - sum(chances), 1, other)}"
        show(Listing(by_score.columns, rows, notes=[rest]), "table", SCORELINES)
    say(" ".join(listing.notes))
