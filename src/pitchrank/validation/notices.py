"""What is accepted, but worth a person's look."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import get_close_matches

import pandas as pd

from pitchrank.registry import Registry
from pitchrank.validation.matches import MEETING, teams_in

NEAR = 0.4
LIKELY_TYPO = 0.85


def list_notices(
    previous: pd.DataFrame, matches: pd.DataFrame, registry: Registry, new_names: dict[str, str]
) -> pd.DataFrame:
    notices = [
        *(("clashing_scores", message) for message in _clashes(matches)),
        *(("renamed_team", f"The feed now calls {a} {b}.") for a, b in sorted(new_names.items())),
        *_team_changes(teams_in(previous), teams_in(matches), registry),
        *(("unknown_tournament", message) for message in _unknown_tournaments(matches, registry)),
    ]
    return pd.DataFrame(notices, columns=["kind", "message"], dtype="str")


def _clashes(matches: pd.DataFrame) -> Iterator[str]:
    twice = matches[matches.duplicated(MEETING, keep=False)]
    scores = defaultdict(list)
    for row in twice.itertuples():
        meeting = f"{row.first_team} and {row.second_team} on {row.match_date:%F}"
        scores[meeting].append(f"{row.first_goals}-{row.second_goals}")
    for meeting, listed in scores.items():
        yield f"{meeting} have different scores: {' and '.join(listed)}. Each is kept."


def _team_changes(
    before: set[str], after: set[str], registry: Registry
) -> Iterator[tuple[str, str]]:
    known = before | registry.teams
    for team in sorted(after - before):
        if before and team in registry.teams:
            yield "new_team", f"{team} has its first match."
        elif before:
            yield "new_team", f"{team} is a new team.{_nearest(team, known, NEAR)}"
        # In a first download every team is new, so only the likely slips are named.
        elif team not in known and (nearest := _nearest(team, known, LIKELY_TYPO)):
            yield "new_team", f"{team} is a new team.{nearest}"
    for team in sorted(before - after):
        yield "vanished_team", f"{team} has vanished from the feed.{_nearest(team, after, NEAR)}"


def _nearest(team: str, names: Iterable[str], cutoff: float) -> str:
    found = get_close_matches(team, names, n=1, cutoff=cutoff)
    return f" The nearest known name is {found[0]}." if found else ""


def _unknown_tournaments(matches: pd.DataFrame, registry: Registry) -> Iterator[str]:
    for name in sorted(matches["tournament"].unique()):
        if registry.tournaments.listed_class(name) is None:
            kind = registry.tournaments.classify(name)
            yield f"The tournament '{name}' is not known, and counts as {kind}."
