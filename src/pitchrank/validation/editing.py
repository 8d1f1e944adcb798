"""Make the user's edits to the feed's matches and fixtures, and say which had no effect."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, Self

import pandas as pd

from pitchrank.registry import Registry
from pitchrank.sources import limits
from pitchrank.sources.raw import EDITS
from pitchrank.sources.tables import refusal
from pitchrank.validation.edits import Edits
from pitchrank.validation.matches import (
    DETAILS,
    EXTRAS,
    FIXTURE_COLUMNS,
    GOALS,
    MATCH_COLUMNS,
    ONE_DAY,
    PAIR,
    RESULT_COLUMNS,
    SIDES,
    as_matches,
    in_words,
    teams_in,
    with_pair,
)
from pitchrank.validation.notices import MOST_OF_A_KIND, NEAR, nearest_name, unknown_tournaments

# A match or a fixture by its columns. One of the feed's has its `place` there, and an edit its
# `line`. A fixture's goals are NaN.
Row = dict[str, Any]
Notice = tuple[str, str]


@dataclass(frozen=True)
class Edited:
    """`overruled` holds the feed's matches that are not among `matches`."""

    matches: pd.DataFrame
    overruled: pd.DataFrame
    fixtures: pd.DataFrame
    notices: list[Notice]

    @classmethod
    def unchanged(cls, matches: pd.DataFrame, fixtures: pd.DataFrame) -> Self:
        return cls(matches.assign(source="feed"), matches[:0], fixtures, [])


def apply_edits(
    edits: Edits, matches: pd.DataFrame, fixtures: pd.DataFrame, registry: Registry
) -> Edited:
    """Ignore, then correct, then add, so that the order of the file's rows never matters."""
    feed = pd.concat([matches, with_pair(fixtures)], ignore_index=True)
    concerned = feed.reset_index(names="place").merge(edits.valid[PAIR].drop_duplicates())
    known = teams_in(matches) | registry.teams
    editor = _Editor(known | teams_in(edits.valid[edits.valid["played"]]))
    for row in concerned.to_dict("records"):
        editor.between(row).append(row)
    rows = edits.valid.reset_index(names="line").sort_values(RESULT_COLUMNS)
    for action, make in (
        ("ignore", editor.ignore),
        ("correct", editor.correct),
        ("add", editor.add),
    ):
        for edit in rows[rows["action"] == action].to_dict("records"):
            make(edit)

    standing = [row for listed in editor.by_pair.values() for row in listed]
    gone = sorted(set(concerned["place"]) - {row.get("place") for row in standing})
    made = pd.DataFrame([row for row in standing if "line" in row], columns=[*feed, "line"])
    if (count := len(teams_in(matches) | teams_in(made))) > limits.MOST_TEAMS:
        cause = f"with the feed's, it has {count:,} teams (limit {limits.MOST_TEAMS})"
        raise refusal(edits.held.table.file, cause, limits.REMEDY)
    is_played = made["home_score"].notna()
    played = pd.concat(
        [
            matches.drop(gone, errors="ignore")[MATCH_COLUMNS].assign(source="feed"),
            as_matches(made[is_played]).assign(source="edit"),
        ]
    )
    if played.empty:
        raise refusal(edits.held.table.file, "it leaves no played match", "Ignore fewer")
    announced = pd.concat([feed[len(matches) :].drop(gone, errors="ignore"), made[~is_played]])
    announced = announced[FIXTURE_COLUMNS].astype(fixtures.dtypes)
    return Edited(
        played.sort_values(RESULT_COLUMNS, ignore_index=True),
        matches[matches.index.isin(gone)],
        announced.sort_values(FIXTURE_COLUMNS, ignore_index=True),
        _notices(edits, editor.notices, made, known, set(matches["tournament"].unique()), registry),
    )


@dataclass
class _Editor:
    """The rows of the pairs of teams that the edits name, as edited so far."""

    teams: set[str]
    by_pair: dict[tuple[str, ...], list[Row]] = field(default_factory=lambda: defaultdict(list))
    notices: list[tuple[int, str, str]] = field(default_factory=list)

    def between(self, row: Row) -> list[Row]:
        return self.by_pair[tuple(row[team] for team in PAIR)]

    def ignore(self, edit: Row) -> None:
        """Only the very row goes. Once the feed has mended it, the mended one must count."""
        fitting = [row for row in self._near(edit) if _same_day(row, edit)]
        if edit["played"]:
            fitting = [row for row in fitting if _same_goals(row, edit)]
        if row := self._only(edit, fitting):
            self.between(edit).remove(row)

    def correct(self, edit: Row) -> None:
        near = [row for row in self._near(edit) if "place" in row]
        for is_closer in (_same_day, _same_goals):
            near = [row for row in near if is_closer(row, edit)] or near
        if not (row := self._only(edit, near)):
            return
        corrected = _corrected(row, edit)
        if in_words(corrected) == in_words(row) and all(
            corrected[column] == row[column] for column in FIXTURE_COLUMNS
        ):
            self._say(edit, "edit_not_needed", "the feed now says the same, so the edit can go")
        else:
            self.between(edit).remove(row)
            self.between(edit).append(corrected)

    def add(self, edit: Row) -> None:
        if unknown := [edit[side] for side in SIDES if edit[side] not in self.teams]:
            hint = nearest_name(unknown[0], self.teams, NEAR)
            fault = f"{unknown[0]} is no known team, so the fixture is skipped.{hint}"
            self._say(edit, "edit_invalid", fault.removesuffix("."))
            return
        near = self._near(edit)
        results = [row for row in near if _is_played(row)]
        if edit["played"]:
            same = [row for row in results if _same_goals(row, edit)]
            same = same or [row for row in results if _same_day(row, edit)]
        else:
            same = near
        if same:
            self._say(edit, "edit_not_needed", _already_there(same[0], edit))
            return
        for row in near:
            if _is_played(row):
                doubt = f"it is a day from {in_words(row)}. The scores differ, so both count"
                self._say(edit, "edit_in_doubt", doubt)
            else:
                self.between(edit).remove(row)
        # As in the feed, a fixture with no known venue is neutral.
        self.between(edit).append(edit | EXTRAS | {"neutral": edit["neutral"] != 0})

    def _near(self, edit: Row) -> list[Row]:
        return [row for row in self.between(edit) if _apart(row, edit) <= ONE_DAY]

    def _only(self, edit: Row, fitting: list[Row]) -> Row | None:
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            both = " and ".join(map(in_words, fitting))
            fault = f"it fits {both}, so it has no effect. Ignore the wrong one, by its score"
        else:
            fault = "it matches nothing in the feed, so it has no effect"
            if others := self.between(edit):
                nearest = min(others, key=lambda row: _apart(row, edit))
                fault += f". The nearest is {in_words(nearest)}"
        self._say(edit, "edit_unmatched", fault)
        return None

    def _say(self, edit: Row, kind: str, what: str) -> None:
        self.notices.append((edit["line"], kind, f"{edit['action']} {in_words(edit)}: {what}."))


def _corrected(row: Row, edit: Row) -> Row:
    """The row with what the edit fills in. The sides change only if the edit gives `neutral`."""
    new = {column: value for column, value in row.items() if column != "place"}
    new |= {column: edit[column] for column in ("line", "match_date", *DETAILS) if edit[column]}
    if pd.notna(edit["neutral"]):
        new |= {side: edit[side] for side in SIDES} | {"neutral": bool(edit["neutral"])}
    if edit["played"] and not _same_goals(row, edit):
        new |= {column: edit[column] for column in GOALS} | {"awarded": False}
    goals = {new[team]: new[scored] for team, scored in zip(PAIR, GOALS, strict=True)}
    return new | {"home_score": goals[new["home_team"]], "away_score": goals[new["away_team"]]}


def _already_there(row: Row, edit: Row) -> str:
    holder = f"line {row['line']}" if "line" in row else "the feed now"
    said = f"{holder} has {in_words(row)}, which counts once, so the edit can go"
    if edit["played"] and not _same_goals(row, edit):
        said += ". To keep your own score, change its action to correct"
    return said


def _notices(
    edits: Edits,
    by_line: list[tuple[int, str, str]],
    made: pd.DataFrame,
    teams: set[str],
    tournaments: set[str],
    registry: Registry,
) -> list[Notice]:
    """What most needs mending comes first, since a long list is cut short."""
    held = [
        (line, "edit_invalid", f"{reason}, so it has no effect.")
        for line, reason in edits.held.reasons.items()
    ]
    found = sorted(held + by_line, key=lambda notice: (notice[1] == "edit_not_needed", notice[0]))
    notices = [
        ("new_team", f"{EDITS}: {team} is a new team.{nearest_name(team, teams, NEAR)}")
        for team in sorted(teams_in(made) - teams)
    ]
    unlisted = unknown_tournaments(made[~made["tournament"].isin(tournaments)], registry)
    notices += [("unknown_tournament", f"{EDITS}: {message}") for message in unlisted]
    notices += [(kind, f"{EDITS}, line {line}: {what}") for line, kind, what in found]
    if (more := len(notices) - MOST_OF_A_KIND) > 0:
        notices[MOST_OF_A_KIND:] = [("edit_in_doubt", f"{EDITS} has {more:,} more such rows.")]
    return notices


def _is_played(row: Row) -> bool:
    return bool(pd.notna(row["home_score"]))


def _apart(row: Row, other: Row) -> pd.Timedelta:
    return abs(row["match_date"] - other["match_date"])


def _same_day(row: Row, other: Row) -> bool:
    return bool(row["match_date"] == other["match_date"])


def _same_goals(row: Row, other: Row) -> bool:
    return all(row[goals] == other[goals] for goals in GOALS)
