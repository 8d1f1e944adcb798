"""FIFA's ranking on a day to come, and the pots that it would put the teams of a draw in."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING

import numpy as np

from pitchrank import clock
from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.fifa import coming, hindsight, simulation
from pitchrank.fifa.coming import Coming, Start
from pitchrank.fifa.field import teams_among
from pitchrank.fifa.rules import FINALS, Rules, rules_of
from pitchrank.fifa.season import Season
from pitchrank.fifa.simulation import RankChances
from pitchrank.forecasts.directory import Directory
from pitchrank.forecasts.predictor import Match
from pitchrank.home import Home
from pitchrank.query.listing import Listing, Row
from pitchrank.text import counted
from pitchrank.tournaments import RUNS, strengths
from pitchrank.tournaments.simulator import REMOTE

if TYPE_CHECKING:
    from pitchrank.forecasts.given import Given

PLACES = ["place_low", "place_median", "place_high"]
YEAR = timedelta(days=365)


@dataclass(frozen=True)
class Draw:
    """A draw that goes by FIFA's ranking `on` a day, by default that of the next release.

    It is `among` a confederation or a table of teams, and `pots` has the size of each.
    """

    on: date | None = None
    among: "Given | None" = None
    pots: Sequence[int] = ()


def seeding(
    db: Database,
    home: Home,
    draw: Draw,
    as_of: date | None = None,
    add: "Given | None" = None,
    runs: int = RUNS,
    seed: int = 0,
) -> Listing:
    """A row for each team in the draw. `add` is a table of the user's own fixtures."""
    dataset, rules, directory = home.dataset, rules_of(home.dataset), Directory(db)
    day = as_of or clock.today()
    strengths.require_possible(runs, seed, as_of)
    if draw.on and draw.on < day:
        raise PitchrankError(
            f"{draw.on} is before {day}. Give --on a later date, or --as-of an earlier one."
        )
    looks_back = day < clock.today()
    start = hindsight.start_on(db, dataset, day) if looks_back else Start.required(db)
    on = draw.on or max(day, rules.next_release(start.release, day))
    teams = teams_among(directory, start, draw.among)
    pots = _filled(draw.pots, len(teams))

    listed, notes = (
        _fixtures_then(db, rules, day, on) if looks_back else (coming.announced(db, rules), [])
    )
    if add is not None:
        own, remarks = _added(directory, rules, start, add, day, on)
        others = coming.without(listed, own)
        replaced = len(listed) - len(others)
        instead = f", of which {replaced:,} in place of announced ones" if replaced else ""
        notes += [f"Your own matches: {len(own):,}{instead}. Nothing stored has changed.", *remarks]
        listed = [*others, *own]
    season = Season.of(db, home, start, listed, day, on)
    rated = strengths.known_on(db, home, season.teams, as_of)
    chosen = teams if pots or draw.among is not None else []
    chances = simulation.simulate(season, rated, runs, seed, chosen)

    rows = _rows(season, chances, teams, pots, has_places=draw.among is not None)
    if len(pots) > len(draw.pots):
        notes.append(f"Pot {len(pots)} has the other {pots[-1]:,} of the {len(teams):,} teams.")
    playing = (team for each, _ in season.matches for team in each.match.sides)
    notes = [
        *_extent(db, season, chances, rows, day, on),
        *notes,
        rated.basis(runs, seed),
        *rated.predictor.strangers(playing),
    ]
    expected = "" if draw.on else ", when its next release is expected"
    return Listing(list(rows[0]), rows, f"FIFA's ranking on {on}{expected}, as of {day}", notes)


def _fixtures_then(
    db: Database, rules: Rules, day: date, on: date
) -> tuple[list[Coming], list[str]]:
    scheduled, ties = hindsight.fixtures_on(db, rules, day, on)
    unknown = f", but for {counted(len(ties), 'knock-out match')}, whose teams were not known"
    note = (
        f"No result or release after {day} is used. The matches that were played since stand in "
        f"for the fixtures{unknown if ties else ''}."
    )
    return scheduled, [note]


def _filled(pots: Sequence[int], count: int) -> list[int]:
    """The pots' sizes, with a last pot for any teams that they leave over."""
    if not all(isinstance(size, int | np.integer) and size > 0 for size in pots):
        raise PitchrankError("Give each pot's size as a whole number from 1, such as 12,12,12.")
    if sum(pots) > count:
        raise PitchrankError(f"The pots hold {sum(pots):,} teams, but the draw has {count:,}.")
    return [*pots, count - sum(pots)] if 0 < sum(pots) < count else list(pots)


def _added(
    directory: Directory, rules: Rules, start: Start, given: "Given", day: date, on: date
) -> tuple[list[Coming], list[str]]:
    """The user's fixtures, and a remark on each that does not count."""
    from pitchrank.fifa import own_lists

    closed = start.closed(rules)
    rows = directory.db.run("fifa/meetings.sql", since=closed, until=day).fetchall()
    played = [Coming(Match(home, away, None, ""), when) for when, home, away in rows]
    own, remarks = [], []
    for line, each in own_lists.fixtures(directory, own_lists.read(given)).items():
        if each is None:
            cause = "its teams are not decided"
        elif each.day <= closed:
            cause = f"FIFA's release of {start.release} has the matches to {closed}"
        elif any(map(each.is_same, played)):
            cause = "it has been played, and its real result counts"
        elif not start.counts(each.match):
            cause = f"{min(set(each.match.sides) - start.table.keys())} has no FIFA points"
        elif each.day > on:
            cause = f"it is after {on}"
        else:
            own.append(each)
            continue
        remarks.append(f"Line {line} is left out: {cause}.")
    return own, remarks


def _rows(
    season: Season, chances: RankChances, teams: list[str], pots: list[int], has_places: bool
) -> list[Row]:
    by_team, ranks = {row["team"]: row for row in chances.rows()}, season.start.ranks()
    rows = [
        by_team[team]
        | {"rank_now": ranks[team], "points_now": round(season.start.table[team].points, 2)}
        for team in teams
    ]
    if has_places:
        for row, places in zip(rows, simulation.ranges(chances.places).tolist(), strict=True):
            row |= dict(zip(PLACES, places, strict=True))
    if pots:
        for row, shares in zip(rows, _pot_chances(season, chances, teams, pots), strict=True):
            row |= {f"p_pot_{number}": share for number, share in enumerate(shares, 1)}
    order = "place_median" if has_places else "rank_median"
    return sorted(rows, key=lambda row: (row[order], -row["points"], row["team"]))


def _pot_chances(
    season: Season, chances: RankChances, teams: list[str], pots: list[int]
) -> list[list[float]]:
    """A chance is 0 or 1 only if no results could make it otherwise."""
    ends = np.cumsum(pots)
    counts = np.add.reduceat(chances.places, ends - pots, axis=1)
    points = np.array([season.start.table[team].points for team in teams])
    reach = chances.reach[list(map(chances.teams.index, teams))]
    most, least = points + reach, points - reach
    best, worst = (least > most[:, None]).sum(axis=1), (most >= least[:, None]).sum(axis=1) - 1
    may = (best[:, None] < ends) & (worst[:, None] >= ends - pots)
    is_open = may.sum(axis=1, keepdims=True) > 1
    shares = np.clip(counts / counts[0].sum(), REMOTE * may, 1 - REMOTE * is_open)
    return list(shares.tolist())


def _extent(
    db: Database, season: Season, chances: RankChances, rows: list[Row], day: date, on: date
) -> list[str]:
    """What the ranges start from, and how many matches they rest on."""
    start, count = season.start, chances.match_count
    later = f" and {counted(start.match_count, 'match')} since" if start.match_count else ""
    notes = [f"It starts from FIFA's release of {start.release}{later}."]
    if day - start.release > YEAR:
        notes[0] += " That release is old, so FIFA's own points will differ."
    usual = db.value("fifa/usual_count.sql", day=day, until=on) if on - day <= YEAR else 0
    known = f"It knows of {counted(count, 'match')} still to play by {on}"
    notes.append(f"{known}; the same days a year earlier had {usual:,}." if usual else f"{known}.")
    if cups := [f"{round(n)} of {name}" for name, n in chances.from_cups.items() if round(n)]:
        notes.append(f"Some come from tournament files: {'; '.join(cups)}.")
    notes += [f"A tournament file is left out. {fault}" for fault in season.faults]
    finals = {each.match.tournament for each, _ in season.matches if each.match.kind in FINALS}
    notes += [
        f"No tournament file has the {name}, so only its listed matches count."
        for name in sorted(finals.difference(*(cup.kinds for cup in season.cups)))
    ]
    idle = sum(not row["matches_to_play"] for row in rows)
    none = f"{idle:,} of these {len(rows):,} teams {'has' if idle == 1 else 'have'} none. "
    widen = (
        "Matches that are not yet announced, such as most friendlies, make the true ranges wider."
    )
    return [*notes, none + widen if idle else widen]
