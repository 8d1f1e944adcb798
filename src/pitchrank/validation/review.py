"""Judge one download of the results feed against the last accepted one."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

import pandas as pd

from pitchrank.registry import Registry
from pitchrank.sources.raw import FORMER_NAMES, RESULTS, SHOOTOUTS, RawFile
from pitchrank.sources.tables import refusal
from pitchrank.validation import gates
from pitchrank.validation.changes import compare
from pitchrank.validation.matches import MATCH_COLUMNS, MATCH_TYPES, renamed, teams_in
from pitchrank.validation.naming import Naming
from pitchrank.validation.notices import list_notices
from pitchrank.validation.quarantine import Quarantine, list_held
from pitchrank.validation.renames import find_renames
from pitchrank.validation.results import (
    distinct_fixtures,
    distinct_matches,
    read_results,
    valid_rows,
)
from pitchrank.validation.shootouts import read_winners


@dataclass(frozen=True)
class Review:
    """An accepted download.

    `renames` gives stored teams their new names, which `changes` already uses on both sides.
    `learnt` maps the feed's new spellings to the registry teams that they stand for.
    `recheck_on` is the first day, in UTC, on which the same files would be judged differently.
    """

    matches: pd.DataFrame
    fixtures: pd.DataFrame
    quarantine: pd.DataFrame
    changes: pd.DataFrame
    renames: dict[str, str]
    learnt: dict[str, str]
    notices: pd.DataFrame
    recheck_on: date | None


def review(
    files: list[RawFile],
    registry: Registry,
    previous: pd.DataFrame,
    *,
    now: datetime,
    accept_changes: bool,
) -> Review:
    """What to store in place of the `previous` matches. Raises RefusedError if nothing may be."""
    named = {file.name: file for file in files}
    table, rows = read_results(named[RESULTS], now)
    held = Quarantine(table)
    naming = Naming(rows, registry, named.get(FORMER_NAMES))
    played, fixtures = valid_rows(naming.apply(rows), held)
    if played.empty:
        first = [f" (line {line}: {why})" for line, why in sorted(held.reasons.items())[:1]]
        raise refusal(table.file, f"it has no valid played match{''.join(first)}", "Check the file")

    previous = _as_matches(previous)
    renames, learnt = find_renames(previous, played, naming, registry)
    naming.learn(learnt)
    previous = renamed(previous, renames)
    matches = distinct_matches(renamed(played, learnt), held)
    quarantines, winners = [held], ""
    if SHOOTOUTS in named:
        winners, held_shootouts = read_winners(named[SHOOTOUTS], matches, naming)
        quarantines.append(held_shootouts)
    matches = matches.assign(shootout_winner=winners).reset_index(drop=True)

    difference = compare(previous, matches)
    tripped = [*gates.invalid_rows(held), *gates.large_changes(previous, matches, difference)]
    if tripped and not accept_changes:
        remedy = "If the file is right, run once with --accept-changes"
        raise refusal(table.file, "; ".join(tripped), remedy)

    new_names = renames | {team: spelling for spelling, team in learnt.items()}
    return Review(
        matches=_with_null_winners(matches[MATCH_COLUMNS]),
        fixtures=distinct_fixtures(renamed(fixtures, learnt), teams_in(matches) | registry.teams),
        quarantine=list_held(quarantines),
        changes=difference.listing(),
        renames=renames,
        learnt=learnt,
        notices=list_notices(previous, matches, registry, new_names),
        recheck_on=_recheck_on(rows),
    )


def _as_matches(stored: pd.DataFrame) -> pd.DataFrame:
    matches = stored.reindex(columns=MATCH_COLUMNS)
    return matches.astype(MATCH_TYPES | {"shootout_winner": "str"}).fillna({"shootout_winner": ""})


def _with_null_winners(matches: pd.DataFrame) -> pd.DataFrame:
    winners = matches["shootout_winner"]
    return matches.assign(shootout_winner=winners.astype(object).where(winners != "", None))


def _recheck_on(rows: pd.DataFrame) -> date | None:
    """A date first arrives, at UTC+14, on the day before it does in UTC."""
    early = rows.loc[rows["days_ahead"] > 0, "match_date"]
    return early.min().date() - timedelta(days=1) if len(early) else None
