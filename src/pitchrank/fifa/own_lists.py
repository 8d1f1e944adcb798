"""A user's own fixtures, and their own list of the teams in a draw."""

import csv
from collections.abc import Iterator, Sequence
from typing import Any

from pitchrank.errors import PitchrankError, RefusedError
from pitchrank.fifa.coming import Coming
from pitchrank.forecasts import spreadsheet
from pitchrank.forecasts.directory import Directory
from pitchrank.forecasts.given import Given, as_file
from pitchrank.forecasts.predictions import Question
from pitchrank.forecasts.predictor import Match
from pitchrank.sources.raw import RawFile
from pitchrank.sources.tables import DELIMITERS, TextTable, read_lines, read_table, refusal
from pitchrank.sources.values import read_numbers
from pitchrank.validation.results import MOST_GOALS

SCORES = ["home_score", "away_score"]
WINNER = "shootout_winner"
TEAM_HEADINGS = {"team": ["team", "teams", "country", "nation", "association", "name"]}
USUAL = Question("", "", tournament="friendly")


def read(given: Given, needed: Sequence[str] = ()) -> TextTable:
    """A table of matches to come, which may have their scores."""
    return spreadsheet.read(given, ["date", *needed], [*SCORES, WINNER])


def fixtures(directory: Directory, table: TextTable) -> dict[int, Coming | None]:
    """By line. A row whose teams are not yet decided has None."""
    if table.cells.empty:
        raise refusal(table.file, "it has no fixture", "Add a row for each")
    scores = dict(zip(table.cells.index.tolist(), _scores(table), strict=True))
    found: dict[int, Coming | None] = {}
    lines: dict[object, int] = {}
    for line, asked, match in spreadsheet.matches(table, directory, USUAL):
        if match is None:
            found[line] = None
            continue
        if match.day is None:
            raise refusal(table.file, f"line {line} has no date", "Write one such as 2027-03-25")
        if (first := lines.setdefault((match.day, frozenset(match.sides)), line)) != line:
            cause = f"line {line} repeats the match in line {first}"
            raise refusal(table.file, cause, "Correct that line")
        score = scores[line] and (*scores[line], _on_penalties(table, line, match, directory))
        found[line] = Coming(match, match.day, knockout=asked.knockout, score=score)
    return found


def teams(directory: Directory, given: Given) -> list[str]:
    """From a column `team`, or from a plain list with a team on each line."""
    with as_file(given) as file:
        try:
            names = _column(file)
        except RefusedError:
            names = _plain_list(file)
            if not names:
                raise
    lines: dict[str, int] = {}
    for line, name in names.items():
        team = _team(directory, file, line, name)
        if lines.setdefault(team, line) != line:
            raise refusal(file, f"line {line} repeats {team}, of line {lines[team]}", "Delete one")
    if not lines:
        raise refusal(file, "it has no team", "Write one on each line")
    return list(lines)


def _team(directory: Directory, file: RawFile, line: int, name: str) -> str:
    try:
        return directory.team(name)
    except PitchrankError as error:
        raise PitchrankError(f"{file.origin}, line {line}: {error}") from None


def _column(file: RawFile) -> dict[int, str]:
    table = read_table(file, ["team"], TEAM_HEADINGS)
    spreadsheet.refuse_if_misshapen(table)
    return {line: name for line, name in table.cells["team"].items() if name}


def _plain_list(file: RawFile) -> dict[int, str]:
    """Nothing, if any line has several cells."""
    rows = csv.reader(line.strip().strip(DELIMITERS) for line in read_lines(file))
    cells = {line: row for line, row in enumerate(rows, 1) if row}
    names = {line: row[0] for line, row in cells.items() if len(row) == 1}
    return names if len(names) == len(cells) else {}


def _scores(table: TextTable) -> Iterator[Any]:
    """Each row's goals, or None if it leaves the result to chance."""
    written = table.cells[SCORES]
    goals = [read_numbers(written[name], MOST_GOALS).tolist() for name in SCORES]
    for (line, *texts), *score in zip(written.itertuples(), *goals, strict=True):
        if any(texts) and not set(score) <= set(range(MOST_GOALS + 1)):
            cause = f"'{texts[0]}' to '{texts[1]}' in line {line} is no score"
            raise refusal(table.file, cause, "Give two whole numbers, or leave both blank")
        yield tuple(map(int, score)) if any(texts) else None


def _on_penalties(table: TextTable, line: int, match: Match, directory: Directory) -> int:
    if not (name := table.cells.loc[line, WINNER]):
        return 0
    if (winner := _team(directory, table.file, line, name)) not in match.sides:
        cause = f"{winner} does not play in line {line}"
        raise refusal(table.file, cause, f"Name either side as {WINNER}")
    return 1 if winner == match.home else -1
