"""The teams that a question is about: all of FIFA's, a confederation's, or a user's own."""

from collections import defaultdict
from typing import TYPE_CHECKING

from pitchrank.errors import PitchrankError
from pitchrank.fifa.coming import Start
from pitchrank.files import is_file, typed_path
from pitchrank.forecasts.directory import Directory

if TYPE_CHECKING:
    from pitchrank.forecasts.given import Given


def teams_among(directory: Directory, start: Start, among: "Given | None") -> list[str]:
    """`among` is a confederation's name, or a table of teams."""
    if among is None:
        return list(start.table)
    if isinstance(among, str):
        of_team = directory.db.mapping("forecasting/confederations.sql")
        members = defaultdict(list)
        for team in filter(of_team.get, start.table):
            members[of_team[team].upper()].append(team)
        if among.upper() in members:
            return members[among.upper()]
        if not is_file(typed_path(among)):
            raise PitchrankError(
                f"There is no confederation or file '{among}'. Give a file of teams, or one of: "
                f"{', '.join(sorted(members))}."
            )
    from pitchrank.fifa import own_lists

    teams = own_lists.teams(directory, among)
    if unranked := [team for team in teams if team not in start.table]:
        raise PitchrankError(
            f"FIFA's release of {start.release} has no points for {' or '.join(unranked)}. "
            "List only teams that it ranks."
        )
    return teams
