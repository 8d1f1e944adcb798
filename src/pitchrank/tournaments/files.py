"""Finding and reading tournament files: those that ship, and a home's own."""

import tomllib
from datetime import date
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from pitchrank.errors import PitchrankError
from pitchrank.files import is_file, typed_path
from pitchrank.home import Home
from pitchrank.query.connection import nearest
from pitchrank.tournaments import schema
from pitchrank.tournaments.schema import TournamentRules

SHIPPED = Path(__file__).with_name("shipped")
MOST_BYTES = 1_000_000
PARTS: list[type[schema.Part]] = [*schema.Part.__subclasses__(), schema.TieRules]
KEYS = {
    field.alias or key: field.alias or key
    for part in PARTS
    for key, field in part.model_fields.items()
}


def known(home: Home) -> dict[str, Path]:
    """Each tournament's file by its name. A user's own takes the place of one that ships."""
    paths = [*sorted(SHIPPED.glob("*.toml")), *sorted(home.tournaments.glob("[!.]*.toml"))]
    return {path.stem: path for path in paths}


def drawn_by(home: Home, day: date) -> tuple[dict[Path, TournamentRules], list[str]]:
    """The dataset's tournaments that are drawn by a day, and the faults of unreadable files."""
    found, faults = {}, []
    for path in known(home).values():
        try:
            rules = read(path)
        except PitchrankError as error:
            faults.append(str(error))
            continue
        if rules.dataset in (None, home.dataset) and rules.drawn <= day:
            found[path] = rules
    return found, faults


def find(home: Home, name: str | Path) -> Path:
    paths, path = known(home), typed_path(name)
    if str(name) in paths:
        return paths[str(name)]
    if is_file(path):
        return path
    raise PitchrankError(
        f"There is no tournament or file '{name}'. Give a file, or one of: {', '.join(paths)}."
    )


def read(path: Path) -> TournamentRules:
    rules = _parsed(path)
    for what, count in rules.sizes().items():
        if count > schema.MOST[what]:
            raise PitchrankError(
                f"{path} has {count:,} {what}, and a tournament may have {schema.MOST[what]:,}."
            )
    return rules


def _parsed(path: Path) -> TournamentRules:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise PitchrankError(f"{path} is over {MOST_BYTES:,} bytes, which no tournament needs.")
        return TournamentRules.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    except OSError as error:
        raise PitchrankError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise PitchrankError(f"{path} is not text in UTF-8. Save it as that.") from error
    except tomllib.TOMLDecodeError as error:
        raise PitchrankError(f"{path} is not valid TOML: {error}.") from error
    except ValidationError as error:
        faults = (f"{path}, {_fault(fault)}" for fault in error.errors())
        raise PitchrankError("\n".join(faults)) from error


def _fault(fault: ErrorDetails) -> str:
    place = "".join(
        f" no. {part + 1}" if isinstance(part, int) else f", {part}" for part in fault["loc"]
    )
    key = str(fault["loc"][-1])
    misplaced = "It belongs under another heading, or above the first."
    messages = {
        "missing": "This is missing.",
        "date_type": "Write a date such as 2026-06-11, with no quotes.",
        "model_type": "This should be a table of keys and values.",
        "extra_forbidden": "There is no such key here. "
        + (misplaced if key in KEYS else nearest(key, KEYS)),
    }
    message = messages.get(fault["type"], fault["msg"].removeprefix("Value error, ") + ".")
    return f"{place.removeprefix(', ')}: {message}".strip()
