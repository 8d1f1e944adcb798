"""What a simulation of FIFA's ranking would have started from on a past day."""

from datetime import date

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.fifa import coming
from pitchrank.fifa.coming import Coming, Start
from pitchrank.fifa.projections import projections
from pitchrank.fifa.rules import FINALS, Rules, rules_of
from pitchrank.forecasts import fixtures
from pitchrank.query.connection import fetch


def start_on(db: Database, dataset: str, day: date) -> Start:
    """FIFA's table from the releases, matches and rulings up to the end of the day."""
    release, since = db.value("fifa/last_release.sql", until=day), rules_of(dataset).since
    if release is None or release < since:
        raise PitchrankError(
            f"By {day} there is no release under FIFA's present formula, which dates from {since}. "
            "Choose a later date."
        )
    [projection] = projections(db, dataset, release, until=day)
    places = projection.ranking()
    table = {team: projection.table[team] for team in sorted(place.team for place in places)}
    return Start(table, release, sum(place.matches_played for place in places) // 2)


def fixtures_on(
    db: Database, rules: Rules, day: date, until: date
) -> tuple[list[Coming], list[Coming]]:
    """Nothing says when a fixture became known, so these are all played since, or announced now.

    The second list has the knock-out matches, whose pairings give away earlier results.
    """
    rows = fetch(db, "fifa/played_later.sql", day=day, until=until)[1]
    later = [coming.dated(rules, fixtures.as_match(row)) for row in rows]
    later += [each for each in coming.announced(db, rules) if each.day <= until]
    # The women's weights ignore rounds, but their final tournaments have the same formats.
    terms, rounds = (coming.terms_of(db, each, later, day) for each in (rules, rules_of("men")))
    scheduled: list[Coming] = []
    ties: list[Coming] = []
    for each, own, as_men in zip(later, terms, rounds, strict=True):
        is_tie = own.knockout or (each.match.kind in FINALS and as_men.knockout)
        (ties if is_tie else scheduled).append(each)
    return scheduled, ties
