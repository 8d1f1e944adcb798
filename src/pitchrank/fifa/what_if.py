"""FIFA's next release if some imagined results came true. Nothing is stored."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import pandas as pd

from pitchrank import clock
from pitchrank.database import Database
from pitchrank.errors import PitchrankError, RefusedError
from pitchrank.fifa import listings as fifa
from pitchrank.fifa.projections import projections
from pitchrank.fifa.releases import Projection
from pitchrank.fifa.rules import FifaMatch, rules_of
from pitchrank.names import name_key
from pitchrank.query.connection import find_team
from pitchrank.query.listing import Listing
from pitchrank.registry.tournaments import load_tournaments
from pitchrank.sources.raw import RESULTS, RawFile
from pitchrank.sources.tables import TextTable, refusal
from pitchrank.validation.results import MOST_GOALS, read_results

WINNER = "shootout_winner"


def what_if(
    db: Database, dataset: str, path: Path, team: str | None = None, top: int | None = None
) -> Listing:
    """The next release with the file's results or, for a team, its matches towards that."""
    real = fifa.next_release(db)
    last_release = real.rows[0]["previous_release_date"]
    table, rows = _read(path)
    imagined = dict(_Rows(db, dataset, table, last_release).matches(rows))
    [projection] = projections(db, dataset, last_release, list(imagined.values()))

    notes = [f"With {len(imagined):,} imagined from {path}. Nothing stored has changed."]
    if unplayed := len(rows) - len(imagined):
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
    return _team(db, find_team(db, team), real, projection, notes, top)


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
    notes: list[str],
    top: int | None,
) -> Listing:
    stored = fifa.team_points(db, team)
    blank = dict.fromkeys(stored.columns)
    rows = [blank | side._asdict() for side in projection.sides[::-1] if side.team == team]
    rows += [row for row in stored.rows if row["release_date"]]
    outlook = fifa.outlook(team, _ranking(real, projection, [], None).rows)
    return replace(stored, rows=rows[:top], notes=[outlook, *notes, *stored.notes[1:]])


def _read(path: Path) -> tuple[TextTable, pd.DataFrame]:
    file = RawFile(RESULTS, str(path), "", path)
    try:
        try:
            return read_results(file, clock.now(), [WINNER])
        except RefusedError:  # the column is optional, and any other fault will recur
            table, rows = read_results(file, clock.now())
            return table, rows.assign(**{WINNER: ""})
    except OSError as error:
        raise PitchrankError(
            f"Could not read {path}: {error.strerror}. --what-if takes a table like {RESULTS}."
        ) from None


class _Rows:
    """Turns rows into matches. A wrong row is an error: an answer without it would mislead."""

    def __init__(self, db: Database, dataset: str, table: TextTable, last_release: date) -> None:
        self.db, self.table, self.last_release = db, table, last_release
        self.names = db.mapping("listings/team_names.sql")
        self.confederations = db.mapping("select team, confederation from teams")
        self.listed = load_tournaments(dataset, {})
        self.tournaments = {
            name_key(name): (name, kind)
            for name, kind in db.mapping("forecasting/tournaments.sql").items()
        }

    def matches(self, rows: pd.DataFrame) -> Iterator[tuple[int, FifaMatch]]:
        """The rows that have a score, by line."""
        file, remedy = self.table.file, "Correct that line"
        if self.table.misshapen:
            cause = f"line {self.table.misshapen[0]} has the wrong number of fields"
            raise refusal(file, cause, remedy)
        if not rows["played"].any():
            raise refusal(file, "it has no match with a score", "Fill in the scores to imagine")
        lines: dict[object, int] = {}
        for row in rows[rows["played"]].itertuples():
            try:
                match = self._match(row)
            except PitchrankError as error:
                raise PitchrankError(f"Refused {file.origin}, line {row.Index}: {error}") from None
            if (first := lines.setdefault(match.meeting, row.Index)) != row.Index:
                raise refusal(file, f"line {row.Index} repeats the match in line {first}", remedy)
            yield row.Index, match

    def _match(self, row: Any) -> FifaMatch:
        written = self.table.cells.loc[row.Index]
        if pd.isna(row.match_date):
            raise PitchrankError(f"'{written['match_date']}' is no date. Write it as YYYY-MM-DD.")
        if row.match_date.date() < self.last_release:
            raise PitchrankError(
                f"{row.match_date:%F} is before FIFA's last release, from which a what-if starts. "
                f"Give a date from {self.last_release} on."
            )
        if not {row.home_score, row.away_score} <= set(range(MOST_GOALS + 1)):
            score = f"'{written['home_score']}' to '{written['away_score']}'"
            raise PitchrankError(f"{score} is no score. Give whole numbers up to {MOST_GOALS}.")
        if pd.isna(row.neutral):
            raise PitchrankError(f"neutral is '{written['neutral']}'. Write TRUE or FALSE.")
        home, away = self._team(row.home_team), self._team(row.away_team)
        if home == away:
            raise PitchrankError(f"Both names mean {home}. Give two different teams.")
        winner = self._team(row.shootout_winner) if row.shootout_winner else None
        if winner not in (None, home, away):
            raise PitchrankError(f"{winner} did not play. Name either side as {WINNER}.")
        return FifaMatch(
            row.match_date.date(),
            home,
            away,
            *self._tournament(row.tournament),
            bool(row.neutral),
            self.confederations[home],
            int(row.home_score),
            int(row.away_score),
            winner,
        )

    def _team(self, spelling: str) -> str:
        return self.names.get(name_key(spelling)) or find_team(self.db, spelling)

    def _tournament(self, name: str) -> tuple[str, str]:
        """Its name and class. A misspelt one must not pass for a friendly."""
        if known := self.tournaments.get(name_key(name)):
            return known
        if kind := self.listed.listed_class(name):
            return name, kind
        near = [
            self.tournaments[key][0] for key in get_close_matches(name_key(name), self.tournaments)
        ]
        raise PitchrankError(
            f"No tournament is called '{name}', so its weight is unknown. Use the feed's name, "
            f"such as {' or '.join(near) or 'Friendly'}."
        )
