"""Find the user's edits file, and add rows to it in the form in which they saved it."""

import csv
import io
import re
import shutil
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from pitchrank.errors import PitchrankError, RefusedError
from pitchrank.files import replacing
from pitchrank.home import Home
from pitchrank.sources.dates import SPREADSHEET_EPOCH, read_dates
from pitchrank.sources.raw import EDITS, RawFile
from pitchrank.sources.tables import TextTable, read_table
from pitchrank.text import inert
from pitchrank.validation.matches import HEADINGS, RESULT_COLUMNS

WINNER = "shootout_winner"
NEEDED = [*RESULT_COLUMNS, "action"]
NEW_FILE = BOM_UTF8 + ",".join(["date", *NEEDED[1:], WINNER]).encode() + b"\n"
"""Without the mark, Excel garbles accents."""
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
LOOKALIKE = re.compile(r"(?i)edits?(\b|_).*")


def edits_path(home: Home) -> Path:
    """Refuses to choose between files that could each be meant."""
    if home.edits.name != EDITS and len(found := home.edits_files) > 1:
        names = " and ".join(path.name for path in found)
        raise RefusedError(f"{home.folder} has {names}. Put the edits in one file, called {EDITS}.")
    return home.edits


def unread_files(home: Home) -> Iterator[str]:
    """A message for each file that looks like edits, and is not read.

    Once there are edits, a workbook that is no newer is taken for their original, and a file such
    as edits-old.csv for a copy.
    """
    used, others = home.edits, home.edits_files
    since = used.stat().st_mtime if used.is_file() else None
    for path in sorted([*home.folder.glob("*"), *home.root.glob("*")]):
        if path == used or not LOOKALIKE.fullmatch(path.name) or not path.is_file():
            continue
        is_table = path.suffix.lower() in (".csv", ".tsv", ".txt")
        if path.suffix.lower() in WORKBOOKS:
            if since is None or path.stat().st_mtime > since:
                yield f"{path} is not read, since it is a workbook. Save it as CSV, as {used}."
        elif is_table and path.parent == home.root:
            yield (
                f"{path} is not read, since men and women have their own edits. "
                f"Move its rows to {used} or {home.sibling.edits}."
            )
        elif path in others:
            yield f"{path} is not read, since {EDITS} is. Move its rows there, and remove it."
        elif is_table and since is None:
            yield f"{path} is not read, because of its name. If it holds edits, call it {EDITS}."


def append(path: Path, table: TextTable | None, rows: pd.DataFrame) -> None:
    """Add `rows` below those of `table`, which is the file as it was read, if it held anything."""
    target = path.resolve()
    try:
        with replacing(target) as partial:
            draft = RawFile(EDITS, str(path), "", partial)
            before = table.file.path.read_bytes() if table else NEW_FILE
            partial.write_bytes(before)
            old = table or _read(draft)
            cells = _as_cells(rows, old)
            partial.write_bytes(_extended(before, old, cells))
            if not _reads_back(_read(draft), old, cells):
                raise PitchrankError(
                    f"Rows added to {path} would not be read as they are meant, so it is as it "
                    "was. Save it as CSV in UTF-8, and import again."
                )
            if table and target.read_bytes() != before:
                raise PitchrankError(f"{path} was changed during the import. Import again.")
            if target.exists():
                shutil.copymode(target, partial)
    except OSError as error:
        raise PitchrankError(
            f"Could not write {path}: {error.strerror}. It is as it was."
        ) from None


def _read(file: RawFile) -> TextTable:
    return read_table(file, NEEDED, HEADINGS, [WINNER])


def _as_cells(rows: pd.DataFrame, old: TextTable) -> pd.DataFrame:
    """Dates are written year first, which goes with any style but a spreadsheet's day numbers."""
    days = rows["match_date"].dt.strftime("%Y-%m-%d")
    numbered = old.cells["match_date"].str.fullmatch(r"\d{5}(\.0+)?")
    if read_dates(old, "match_date")[numbered].notna().any():
        days = (rows["match_date"] - pd.Timestamp(SPREADSHEET_EPOCH)).dt.days
    cells = rows[[*NEEDED, WINNER]].astype({"home_score": "Int64", "away_score": "Int64"})
    cells = cells.assign(match_date=days, neutral=rows["neutral"].map({0: "FALSE", 1: "TRUE"}))
    return cells.astype("string").fillna("").map(inert)


def _extended(content: bytes, old: TextTable, cells: pd.DataFrame) -> bytes:
    """The content with the rows after it, and with a heading for shoot-outs if they need one."""
    wide = {BOM_UTF16_LE: "utf-16-le", BOM_UTF16_BE: "utf-16-be"}.get(content[:2])
    # Latin-1 gives back every byte as it was, whatever the real encoding.
    carrier = wide or "latin-1"
    lines = io.StringIO(content.decode(carrier), newline="").readlines()
    header, places = old.header, dict(old.header.places)
    headings = lines[header.line - 1].rstrip("\r\n")
    ending = lines[header.line - 1].removeprefix(headings) or "\n"
    if WINNER not in places and (cells[WINNER] != "").any():
        places[WINNER] = header.width
        lines[header.line - 1] = f"{headings}{header.delimiter}{WINNER}{ending}"
    if not lines[-1].endswith(("\r", "\n")):
        lines.append(ending)

    columns = {place: column for column, place in places.items()}
    width = max(header.width, max(columns) + 1)
    added = io.StringIO(newline="")
    csv.writer(added, delimiter=header.delimiter, lineterminator=ending).writerows(
        [row.get(columns.get(place), "") for place in range(width)]
        for row in cells.to_dict("records")
    )
    encoding = wide or _narrow_encoding(content)
    added.seek(0)
    return "".join(lines).encode(carrier) + b"".join(_encoded(line, encoding) for line in added)


def _narrow_encoding(content: bytes) -> str:
    import ftfy

    return "utf-8" if content.isascii() else ftfy.guess_bytes(content)[1].removesuffix("-variants")


def _encoded(line: str, encoding: str) -> bytes:
    """A line with a letter that the file's encoding lacks is in UTF-8, and is read as such."""
    try:
        return line.encode(encoding)
    except UnicodeEncodeError:
        return line.encode()


def _reads_back(new: TextTable, old: TextTable, cells: pd.DataFrame) -> bool:
    columns = list(old.cells)
    meant = [*old.cells.to_numpy().tolist(), *cells[columns].to_numpy().tolist()]
    dates = read_dates(new, "match_date")
    return (
        new.cells[columns].to_numpy().tolist() == meant
        and dates.iloc[: len(old.cells)].equals(read_dates(old, "match_date"))
        and bool(dates.iloc[len(old.cells) :].notna().all())
    )
