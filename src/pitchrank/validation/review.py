"""Judge one download of the results feed against the last accepted one."""

from dataclasses import dataclass
from datetime import date, datetime

import pandas as pd

from pitchrank.errors import RefusedError
from pitchrank.registry import Registry
from pitchrank.sources.raw import FORMER_NAMES, GOALSCORERS, RESULTS, SHOOTOUTS, RawFile
from pitchrank.sources.tables import refusal
from pitchrank.validation import awarded, gates
from pitchrank.validation.changes import compare
from pitchrank.validation.datasets import refuse_foreign_results
from pitchrank.validation.matches import MATCH_COLUMNS, as_matches, first_due, renamed, teams_in
from pitchrank.validation.naming import Naming
from pitchrank.validation.notices import list_notices
from pitchrank.validation.quarantine import Quarantine, list_held
from pitchrank.validation.renames import find_renames
from pitchrank.validation.results import (
    distinct_fixtures,
    distinct_matches,
    read_results,
    repeats,
    valid_rows,
    without_placeholders,
    without_repeats,
)
from pitchrank.validation.shootouts import read_winners
from pitchrank.validation.strengths import foreign_matches


@dataclass(frozen=True)
class Review:
    """An accepted download.

    `renames` gives stored teams their new names.
    `learnt` maps the feed's new spellings to the registry teams that they stand for.
    `recheck_on` is the first day, in UTC, on which the same files would be judged differently.
    """

    matches: pd.DataFrame
    fixtures: pd.DataFrame
    quarantine: pd.DataFrame
    renames: dict[str, str]
    learnt: dict[str, str]
    notices: pd.DataFrame
    scorers_problem: str | None
    recheck_on: date | None


def review(
    files: list[RawFile],
    registry: Registry,
    previous: pd.DataFrame,
    *,
    now: datetime,
    accept_changes: bool,
    is_new: bool = True,
) -> Review:
    """What to store in place of the feed's `previous` matches. Raises RefusedError if nothing may.

    `is_new` is false when the results file is the one that was last accepted.
    """
    named = {file.name: file for file in files}
    table, rows = read_results(named[RESULTS], now)
    rows = without_placeholders(rows)
    held = Quarantine(table)
    naming = Naming(rows, registry, named.get(FORMER_NAMES))
    played, fixtures = valid_rows(naming.apply(rows), held)
    if played.empty:
        first = [f" (line {line}: {why})" for line, why in sorted(held.reasons.items())[:1]]
        raise refusal(table.file, f"it has no valid played match{''.join(first)}", "Check the file")
    refuse_foreign_results(table.file, played, registry)

    previous = as_matches(previous)
    renames, learnt = find_renames(previous, played, naming, registry)
    # In an unchanged file a team can only have gone through the settings, which may change back.
    learnt = learnt if is_new else {}
    naming.learn(learnt)
    previous = renamed(previous, renames)
    matches = distinct_matches(renamed(played, learnt), held)
    quarantines, winners = [held], ""
    if SHOOTOUTS in named:
        winners, held_shootouts = read_winners(named[SHOOTOUTS], matches, naming)
        quarantines.append(held_shootouts)
    repeated = matches[repeats(matches)]
    matches = without_repeats(matches.assign(shootout_winner=winners), repeated, held)
    matches, scorers_problem = _with_awarded(matches, previous, named.get(GOALSCORERS), naming)

    difference = compare(previous, matches)
    if not accept_changes:
        tripped: list[gates.Tripped] = []
        if is_new:
            tripped += gates.invalid_rows(held)
            tripped += foreign_matches(previous, matches, difference.added, registry)
        tripped += gates.large_changes(previous, matches, difference, registry)
        gates.refuse_if_any(table.file, tripped)

    fixtures = distinct_fixtures(renamed(fixtures, learnt), teams_in(matches) | registry.teams)
    new_names = renames | {team: spelling for spelling, team in learnt.items()}
    return Review(
        matches=matches[MATCH_COLUMNS],
        fixtures=fixtures,
        quarantine=list_held(quarantines),
        renames=renames,
        learnt=learnt,
        notices=list_notices(previous, matches, repeated, registry, new_names),
        scorers_problem=scorers_problem,
        recheck_on=first_due(rows),
    )


def _with_awarded(
    matches: pd.DataFrame, previous: pd.DataFrame, scorers: RawFile | None, naming: Naming
) -> tuple[pd.DataFrame, str | None]:
    """The matches with `awarded`, and what is wrong with the scorers file, which stops nothing."""
    matches = matches.reset_index(drop=True)
    marks, problem = awarded.as_before(matches, previous), None
    if scorers:
        try:
            marks = awarded.mark(matches, awarded.read_scored(scorers, naming), marks)
        except RefusedError as error:
            problem = str(error)
    return matches.assign(awarded=marks), problem
