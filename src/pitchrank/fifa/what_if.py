"""FIFA's next release if some imagined results came true. Nothing is stored."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from pitchrank.database import Database
from pitchrank.fifa import listings as fifa
from pitchrank.fifa import own_lists
from pitchrank.fifa.own_lists import WINNER
from pitchrank.fifa.projections import projections
from pitchrank.fifa.releases import Projection
from pitchrank.fifa.rules import FifaMatch, rules_of
from pitchrank.forecasts.directory import Directory
from pitchrank.forecasts.given import Given
from pitchrank.query.connection import find_team
from pitchrank.query.listing import Listing
from pitchrank.query.period_names import with_period_names
from pitchrank.sources.tables import TextTable, refusal


def what_if(
    db: Database, dataset: str, given: Given, team: str | None = None, top: int | None = None
) -> Listing:
    """The next release with the file's results or, for a team, its matches towards that."""
    real = fifa.next_release(db)
    last_release = real.rows[0]["previous_release_date"]
    table = own_lists.read(given, [*own_lists.SCORES, "tournament"])
    imagined = _imagined(db, _scored(table), last_release)
    [projection] = projections(db, dataset, last_release, list(imagined.values()))

    notes = [
        f"With {len(imagined):,} imagined from {table.file.origin}. Nothing stored has changed."
    ]
    if unplayed := len(table.cells) - len(imagined):
        notes.append(f"Left out for having no score: {unplayed:,}.")
    notes += [
        f"Line {line} does not count: {side} has no FIFA points."
        for line, match in imagined.items()
        for side in (match.home_team, match.away_team)
        if side not in projection.table
    ]
    notes += [
        f"Line {line} is a drawn knock-out match. Name who went through in a column {WINNER}."
        for line, match in imagined.items()
        if match.home_score == match.away_score
        and not match.shootout_winner
        and (match.match_date, match.home_team) in _knockouts(dataset, projection)
    ]
    if team is None:
        return _ranking(real, projection, notes, top)
    return _team(db, find_team(db, team), real, projection, imagined.values(), notes, top)


def only_moved(ranking: Listing) -> Listing:
    """Of an imagined ranking, the teams whose points or rank the file changes."""
    rows = [
        row
        for row in ranking.rows
        if (row["rank"], row["points"]) != (row["rank_without"], row["points_without"])
    ]
    return replace(ranking, rows=rows, title=f"{ranking.title}: the teams that the file moves")


def _knockouts(dataset: str, projection: Projection) -> set[tuple[date, str]]:
    stages = {name for name, terms in rules_of(dataset).stages.items() if terms.knockout}
    return {(side.match_date, side.team) for side in projection.sides if side.stage in stages}


def _ranking(real: Listing, projection: Projection, notes: list[str], top: int | None) -> Listing:
    without = {row["team"]: row for row in real.rows}
    rows = []
    for place in projection.ranking()[:top]:
        row = without.get(place.team, dict.fromkeys(real.columns))
        rank, points = row["previous_rank"], row["previous_points"]
        changes = {
            "rank_change": rank and rank - place.rank,
            "points_change": points and place.points - points,
            "rank_without": row["rank"],
            "points_without": row["points"],
        }
        rows.append(row | place._asdict() | changes)
    columns = [*real.columns, "rank_without", "points_without"]
    return Listing(columns, rows, "FIFA's next release, as imagined", [*notes, *real.notes])


def _team(
    db: Database,
    team: str,
    real: Listing,
    projection: Projection,
    imagined: Iterable[FifaMatch],
    notes: list[str],
    top: int | None,
) -> Listing:
    stored = fifa.team_points(db, team)
    blank = dict.fromkeys(stored.columns)
    winners = {(r["match_date"], frozenset((team, r["opponent"]))): r[WINNER] for r in stored.rows}
    winners |= {match.meeting: match.shootout_winner for match in imagined}
    rows = [
        blank | side._asdict() | {WINNER: winners.get((side.match_date, frozenset(side[1:3])))}
        for side in projection.sides[::-1]
        if side.team == team
    ]
    rows += [row for row in stored.rows if row["release_date"]]
    outlook = fifa.outlook(team, _ranking(real, projection, [], None).rows)
    listing = replace(stored, rows=rows[:top], notes=[outlook, *notes, *stored.notes[1:]])
    return with_period_names(db, listing, "match_date", "match_date")


def _scored(table: TextTable) -> TextTable:
    """The rows that have a score. Where one says if it is neutral, its venue need not be known."""
    cells = table.cells[table.cells[own_lists.SCORES].ne("").any(axis="columns")].copy()
    if cells.empty:
        raise refusal(table.file, "it has no match with a score", "Fill in the scores to imagine")
    cells.loc[cells["neutral"] != "", ["city", "country"]] = ""
    return replace(table, cells=cells)


def _imagined(db: Database, table: TextTable, last_release: date) -> dict[int, FifaMatch]:
    """By line. A wrong row is an error: an answer without it would mislead."""
    confederations, matches = db.mapping("forecasting/confederations.sql"), {}
    for line, each in own_lists.fixtures(Directory(db), table).items():
        if each is None:
            raise refusal(table.file, f"line {line} has a score but not two teams", "Name both")
        if each.day < last_release:
            cause = f"line {line} is before FIFA's last release, from which a what-if starts"
            raise refusal(table.file, cause, f"Give a date from {last_release} on")
        matches[line] = each.for_fifa(confederations)
    return matches
