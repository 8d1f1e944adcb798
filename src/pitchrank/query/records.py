"""All-time lists, and two teams' meetings. The published views define them."""

from dataclasses import replace
from datetime import date
from typing import Literal, get_args

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.query import listings
from pitchrank.query.connection import System, fetch, find_system, find_team, rows_if_published
from pitchrank.query.listing import Listing, Row
from pitchrank.query.period_names import PeriodNames, with_period_names
from pitchrank.query.remarks import HISTORY_SYSTEM, strength_or_achievement
from pitchrank.query.tables import Span, require_order
from pitchrank.text import counted, percent_texts, rating_decimals

Kind = Literal["peaks", "reigns", "upsets", "runs"]
KINDS: tuple[Kind, ...] = get_args(Kind)

TITLES: dict[Kind, str] = {
    "peaks": "Highest ratings by {system}",
    "reigns": "Longest reigns at number one by {system}",
    "upsets": "Greatest upsets by {system}",
    "runs": "Longest unbeaten runs",
}
NAMED_ON: dict[Kind, tuple[str, str | None]] = {
    "peaks": ("peak_date", None),
    "reigns": ("first_month", None),
    "upsets": ("match_date", "match_date"),
    "runs": ("first_date", "defeat_date"),
}
"""The columns with the days on which a row's team and its opponent are named."""

SETTLED = "A rating counts once its team has 30 matches, and 20 teams are ranked."
UNSETTLED = "These ratings say little: their teams had under 30 matches, or under 20 were ranked."
NO_RECORD = "That is no record, which takes a ranked team with 30 matches, among 20 or more."
RULES: dict[Kind, str] = {
    "peaks": SETTLED,
    "reigns": f"A reign is counted in month-ends. {SETTLED}",
    "upsets": f"The chance is the winner's, on the eve. {SETTLED}",
    "runs": "A shoot-out is a draw. Our sources lack some matches, and count some that official "
    "records do not, such as those of reserve sides.",
}


def records(
    db: Database,
    kind: Kind,
    system: str | None = None,
    since: date | None = None,
    until: date | None = None,
    top: int | None = None,
) -> Listing:
    """One list, by default by Elo. `top` upsets are listed for each kind of occasion."""
    if kind not in KINDS:
        raise PitchrankError(f"There are no records of '{kind}'. Choose from: {', '.join(KINDS)}.")
    require_order(since, until)
    found = _system(db, system)
    days = {
        "since": since or date.min,
        "until": until or date.max,
        "is_all_time": not (since or until),
    }
    columns, rows = fetch(db, f"records/{kind}.sql", system=found.name, top=top, **days)
    title = TITLES[kind].format(system=found.name)
    title += "".join(f" {word} {day}" for word, day in (("from", since), ("to", until)) if day)
    notes = _notes(db, kind, found, rows)
    if rows and (since or until) and kind in ("reigns", "runs"):
        notes.append("One that reaches into the period is listed whole.")
    return with_period_names(db, Listing(columns, rows, title, notes), *NAMED_ON[kind])


def peak(db: Database, name: str, system: str | None = None) -> list[str]:
    """A sentence on a team's highest rating, by default by Elo, if it has had one."""
    team, found = find_team(db, name), _system(db, system)
    sentences = []
    for row in rows_if_published(db, "records/team_peak.sql", system=found.name, team=team):
        then = PeriodNames(db).on(row["peak_date"], team)
        rating = f"{row['rating']:.{rating_decimals(row['rating'])}f}"
        named = "" if then == team else f", as {then}"
        caveat = "" if row["is_settled"] else f" {NO_RECORD}"
        sentences.append(f"Peak by {found.name}: {rating} on {row['peak_date']}{named}.{caveat}")
    return sentences


def head_to_head(db: Database, name: str, other: str, top: int | None = None) -> Listing:
    """The meetings, newest first and from the first team's side. The title has the whole tally."""
    team, opponent = find_team(db, name), find_team(db, other)
    if team == opponent:
        raise PitchrankError(f"Both names mean {team}. Give two different teams.")
    meetings = listings.team_matches(db, team, top, opponent)
    _, tallies = fetch(db, "records/tally.sql", team=team, opponent=opponent)
    title, notes = f"{team} and {opponent} have never met", []
    for tally in tallies:
        title, notes = _tally(tally), _beside_tally(tally, len(meetings.rows))
    return replace(meetings, title=title, notes=notes + meetings.notes + _odds(db, team, opponent))


def _system(db: Database, name: str | None) -> System:
    """A home that publishes no Elo has the records of its default system."""
    return find_system(db, name, preferred=HISTORY_SYSTEM)


def _notes(db: Database, kind: Kind, system: System, rows: list[Row]) -> list[str]:
    if kind == "upsets" and not system.is_sequential:
        return [f"{system.name} has no chances for a match's eve, and so no upsets."]
    if not rows:
        return ["There is none on record."]
    rule = RULES[kind] if rows[0].get("is_settled", True) else UNSETTLED
    notes = [f"{rule} Matches to {Span.of(db, system).last_match_date}."]
    return notes + (strength_or_achievement(system) if kind in ("peaks", "reigns") else [])


def _tally(row: Row) -> str:
    return (
        f"{row['team']} against {row['opponent']}: played {row['match_count']}, won {row['wins']}, "
        f"drew {row['draws']}, lost {row['losses']}; "
        f"goals {row['goals_for']}-{row['goals_against']}"
    )


def _beside_tally(row: Row, shown: int) -> list[str]:
    notes = []
    if shown < row["match_count"]:
        notes.append(f"These are the last {shown}. --last {row['match_count']} shows them all.")
    if shootouts := row["shootout_wins"] + row["shootout_losses"]:
        notes.append(
            f"The tally leaves out {counted(shootouts, 'shoot-out')}: {row['team']} won "
            f"{row['shootout_wins']} and lost {row['shootout_losses']}."
        )
    return notes


def _odds(db: Database, team: str, opponent: str) -> list[str]:
    sentences = []
    for row in db.rows("records/chances.sql", team=team, opponent=opponent):
        win, draw, loss = percent_texts([row["p_home"], row["p_draw"], row["p_away"]])
        sentences.append(
            f"Today on neutral ground, by {row['system']}: "
            f"{team} {win}, a draw {draw}, {opponent} {loss}."
        )
    return sentences or ["There are no chances for today, since one of them no longer plays."]
