"""Fixtures as a table or, for hundreds, as a line each under their day and tournament."""

from functools import partial
from itertools import groupby
from operator import itemgetter

from pitchrank.cli.cells import chance, chances, stakes
from pitchrank.cli.output import Columns, say
from pitchrank.query.listing import Listing, Row

CHANCES_END = 51
TITLES = ("Match", "Home/draw/away", "FIFA points, home", "FIFA points, away", "Venue")


def _venue(row: Row) -> str:
    return " ".join(filter(None, [row["city"] or row["country"], row["neutral"] and "(neutral)"]))


FIXTURES: Columns = [
    ("Date", itemgetter("match_date")),
    ("Home", itemgetter("home_team")),
    ("Away", itemgetter("away_team")),
    ("Home/draw/away", partial(chances, names=("p_home", "p_draw", "p_away"))),
    ("Home through", chance("p_home_through", 0)),
    ("FIFA points, home", partial(stakes, prefix="home_")),
    ("FIFA points, away", partial(stakes, prefix="away_")),
    ("Venue", _venue),
    ("Tournament", itemgetter("tournament")),
]


def show_programme(listing: Listing) -> None:
    if listing.rows:
        say(listing.title)
        say(_aligned(*TITLES))
        rows = sorted(listing.rows, key=lambda r: (r["match_date"], r["month_only"], _heading(r)))
        for heading, together in groupby(rows, _heading):
            say("")
            say(heading)
            for row in together:
                say(_line(row))
        say("")
    for note in listing.notes:
        say(note)


def _heading(row: Row) -> str:
    day = row["match_date"]
    when = f"{day:%B %Y}, day not known" if row["month_only"] else str(day)
    return f"{when}: {row['tournament']}" if row["tournament"] else when


def _line(row: Row) -> str:
    cells = {title: cell(row) or "" for title, cell in FIXTURES}
    odds, home, away = (cells[title].replace(" ", "") for title in TITLES[1:4])
    venue = "" if cells["Venue"] == row["home_team"] else cells["Venue"]
    return _aligned(f"{row['home_team']} v {row['away_team']}", odds, home, away, venue)


def _aligned(match: str, odds: str, home: str, away: str, venue: str) -> str:
    """Only the very longest pairs of names push the figures out of line."""
    room = max(CHANCES_END - len(match) - 1, 0)
    return f"  {match} {odds:>{room}}  {home:>17}  {away:>17}  {venue}".rstrip()
