"""Whom to play: a team's possible friendlies, by the FIFA points to be expected from each."""

from collections import Counter
from datetime import date, timedelta
from typing import TYPE_CHECKING

from pitchrank import clock
from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.fifa import coming
from pitchrank.fifa.coming import Start
from pitchrank.fifa.field import teams_among
from pitchrank.fifa.points import Stakes
from pitchrank.fifa.rules import Rules, Terms, rules_of
from pitchrank.fifa.stakes import at_stake
from pitchrank.forecasts.directory import Directory
from pitchrank.forecasts.predictions import answers
from pitchrank.forecasts.predictor import Match, Predictor
from pitchrank.query.connection import find_system, require_row_count
from pitchrank.query.listing import Listing, Row
from pitchrank.ratings.chances.occasions import OUTCOMES

if TYPE_CHECKING:
    from pitchrank.forecasts.given import Given

GROUNDS = {"home": "at home", "away": "away", "neutral": "on neutral ground"}
NEARBY = timedelta(days=3)
"""Outside a window, a match this near to the day stands in its way."""


def opponents(
    db: Database,
    dataset: str,
    name: str,
    day: date | None = None,
    venue: str = "home",
    among: "Given | None" = None,
    top: int | None = None,
) -> Listing:
    """`venue` is one of `GROUNDS`, or a place. By default, the `day` is in the next window."""
    directory, start, rules = Directory(db), Start.required(db), rules_of(dataset)
    team, today = directory.team(name), clock.today()
    if team not in start.table:
        raise PitchrankError(f"FIFA's release of {start.release} has no points for {team}.")
    if day and day < today:
        raise PitchrankError(f"{day} has passed. Give a date from today on.")
    require_row_count(top)
    day = day or max(today, (rules.window_from(today) or (today,))[0])
    others = [other for other in teams_among(directory, start, among) if other != team]
    if not others:
        raise PitchrankError(f"That leaves {team} nobody to play. List other teams.")
    matches = [_friendly(directory, team, other, day, venue) for other in others]
    predictor = Predictor.published(db, find_system(db, None).name)
    forecasts = answers(predictor, matches, [])
    of_team = db.mapping("forecasting/confederations.sql")
    terms = list(rules.terms(coming.fifa_match(match, day, of_team) for match in matches))
    (first, last), ranks = _days_around(rules, day), start.ranks()
    busy = Counter(
        side
        for each in coming.announced(db, rules)
        if first <= each.day <= last
        for side in each.match.sides
    )
    rows: list[Row] = [
        {"opponent": match.away, "confederation": of_team.get(match.away)}
        | {"fifa_rank": ranks[match.away], "venue": _ground(match), "match_date": day}
        | _worth(forecast, at_stake(dataset, start, match, own, forecast))
        | {"fixture_count": busy[match.away]}
        for match, forecast, own in zip(matches, forecasts.rows, terms, strict=True)
    ]
    rows.sort(key=lambda row: -row["expected_points"])
    notes = [
        f"{team} now: rank {ranks[team]}, with {start.table[team].points:.2f} points. "
        + _weight(rules, day, terms[0], rows),
        "The expected points are the mean of the stakes, by their chances. They are highest "
        "against teams that FIFA rates above their strength.",
        f"Booked counts a team's announced matches from {first} to {last}. "
        f"For {team} that is {busy[team] or 'none'}.",
        predictor.basis,
        *predictor.strangers([team, *(row["opponent"] for row in rows[:top])]),
    ]
    where = GROUNDS.get(venue.lower()) or f"in {matches[0].place}"
    title = f"Friendlies for {team}, {where} on {day}, by the FIFA points to be expected"
    return Listing(list(rows[0]), rows[:top], title, notes)


def _friendly(directory: Directory, team: str, other: str, day: date, venue: str) -> Match:
    if venue.lower() in GROUNDS:
        place, host = None, {"home": team, "away": other}.get(venue.lower())
    else:
        place = directory.place(venue, [team])
        host = place.team if place.team in (team, other) else None
    return Match(team, other, host, "friendly", place, day, "Friendly")


def _ground(match: Match) -> str:
    return {match.home: "home", match.away: "away"}.get(match.host or "", "neutral")


def _days_around(rules: Rules, day: date) -> tuple[date, date]:
    window = rules.window_from(day)
    if window and window[0] <= day:
        return window
    return day - NEARBY, day + min(NEARBY, date.max - day)


def _worth(forecast: Row, stakes: Row) -> Row:
    """From the side of the first-named team."""
    chances = {
        f"p_{own}": forecast[name] for own, name in zip(Stakes._fields, OUTCOMES, strict=True)
    }
    points = {f"{own}_points": stakes[f"home_{own}_points"] for own in Stakes._fields}
    expected = sum(p * each for p, each in zip(chances.values(), points.values(), strict=True))
    return {"expected_points": expected, **chances, **points, "importance": stakes["importance"]}


def _weight(rules: Rules, day: date, terms: Terms, rows: list[Row]) -> str:
    said = f"A friendly weighs {terms.importance:g}"
    if (most := max(row["importance"] for row in rows)) > terms.importance:
        return f"{said}, and {most:g} between two of the last release's top ten."
    if terms.stage == "window_friendly":
        return f"{said} in this international window."
    if window := rules.window_from(day):
        more = rules.usual_terms("friendly").importance
        return f"{said} on that day, and {more:g} in the window of {window[0]} to {window[1]}."
    return f"{said}."
