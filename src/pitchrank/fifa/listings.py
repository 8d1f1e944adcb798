"""FIFA's next release, a team's points, and the matches that FIFA's releases show to be missing."""

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.query.connection import fetch, find_team
from pitchrank.query.listing import Listing, Row
from pitchrank.query.period_names import with_period_names
from pitchrank.text import counted

TEAMS_NAMED = 5
NO_RELEASE = (
    "There is no FIFA release with points, from 2018 or later, to project from. "
    "Run `pitchrank run` on the default feeds, or a source that has fifa_rankings.csv."
)


def _projected(db: Database) -> tuple[list[str], list[Row]]:
    columns, rows = fetch(db, "fifa/next_release.sql")
    if not rows:
        raise PitchrankError(NO_RELEASE)
    return columns, rows


def next_release(db: Database, top: int | None = None) -> Listing:
    columns, rows = _projected(db)
    count = sum(row["matches_played"] for row in rows) // 2
    later = counted(count, "later match") if count else "no later match"
    note = f"From FIFA's release of {rows[0]['previous_release_date']}; the sources have {later}."
    title = "FIFA's next release, as projected"
    return Listing(columns, rows[:top], title, [note, *missing_matches(db)])


def team_points(db: Database, name: str, top: int | None = None) -> Listing:
    team = find_team(db, name)
    columns, rows = fetch(db, "fifa/team_points.sql", team=team)
    notes = [outlook(team, _projected(db)[1])]
    notes += [
        f"Matches are missing: FIFA's release of {row['release_date']} moved {team}, "
        "and we have no match to account for it."
        for row in fetch(db, "fifa/missing.sql")[1]
        if team in row["teams"]
    ]
    listing = Listing(columns, rows[:top], f"{team}'s FIFA points, match by match", notes)
    return with_period_names(db, listing, "match_date", "match_date")


def outlook(team: str, projected: list[Row]) -> str:
    """Where a team stands in a projection, and where it stood."""
    row = next((row for row in projected if row["team"] == team), None)
    if row is None:
        return f"{team} is not in FIFA's last release."
    line = f"Next release: rank {row['rank']}, with {row['points']:.2f} points."
    if row["previous_rank"] is None:
        return line
    last = f"rank {row['previous_rank']}, with {row['previous_points']:.2f}"
    return f"{line} On {row['previous_release_date']}: {last}."


def missing_matches(db: Database) -> list[str]:
    """A line for each recent release that moved teams for which we have no match."""
    lines = []
    for row in fetch(db, "fifa/missing.sql")[1]:
        teams, more = row["teams"][:TEAMS_NAMED], len(row["teams"]) - TEAMS_NAMED
        others = f" and {more} more, in `fifa_missing_matches`" if more > 0 else ""
        lines.append(
            f"Matches are missing: FIFA's release of {row['release_date']} moved teams for which "
            f"we have none: {', '.join(teams)}{others}."
        )
    return lines
