"""Opening the published database, and finding a system or a team in it."""

import shlex
from difflib import get_close_matches

import duckdb

from pitchrank.database import Database
from pitchrank.errors import PitchrankError
from pitchrank.home import Home
from pitchrank.names import name_key


def require_published(home: Home) -> None:
    if home.published.exists():
        return
    otherwise = "give the --home and --dataset that you ran it with"
    if home.demo.published.exists():
        otherwise = f"look at the demo with --home {shlex.quote(str(home.demo.root))}"
    raise PitchrankError(
        f"Nothing is published in {home.folder} yet. Run `pitchrank run` first, or {otherwise}."
    )


def connect(home: Home) -> Database:
    """The publication in force, read-only. It stays as it is while the connection is open."""
    require_published(home)
    try:
        return Database.open(home.published.resolve(), read_only=True)
    except duckdb.Error as error:
        raise PitchrankError(
            f"{home.published} cannot be opened: {error}\n"
            "Close any read-write connection to it, or run `pitchrank run` to publish it again."
        ) from error


def find_system(db: Database, name: str | None) -> str:
    """The system of this name, or the default."""
    known: list[str] = db.column("select system from systems order by is_default desc, system")
    if name is not None and name.lower() not in known:
        raise PitchrankError(f"No system '{name}' is published. Choose from: {', '.join(known)}.")
    return name.lower() if name else known[0]


def find_team(db: Database, spelling: str) -> str:
    """The team with this name or FIFA code, whatever its case and accents."""
    teams: dict[str, str] = dict(db.run("select name_key, team from team_names").fetchall())
    key = name_key(spelling)
    if key in teams:
        return teams[key]
    near = [*get_close_matches(key, teams), *(name for name in teams if key and key in name)]
    suggestions = list(dict.fromkeys(teams[name] for name in near))[:5]
    remedy = f"Did you mean {' or '.join(suggestions)}?" if near else "See `pitchrank table`."
    raise PitchrankError(f"No team is called '{spelling}'. {remedy}")
