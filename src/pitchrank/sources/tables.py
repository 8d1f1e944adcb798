"""Read a delimited file into cells of text, however it was saved."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import charset_normalizer
import pandas as pd

from pitchrank.errors import RefusedError
from pitchrank.names import name_key
from pitchrank.sources.raw import RawFile

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
DELIMITERS = ",;\t|"
HEADER_WITHIN_LINES = 50
LONGEST_ROW = 10_000
BLANKS = {"NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "-", "?", "TBD", "TBC"}
INVISIBLE = dict.fromkeys(map(ord, "\0\x1a\u00ad\u200b\u200e\u200f\u2060\ufeff"))
CONFLICT_MARKERS = ("<<<<<<<", ">>>>>>>")


@dataclass(frozen=True)
class Table:
    """`cells` is indexed by line number, and a blank cell is "".

    `misshapen` lists the lines with the wrong number of fields, which are not in `cells`.
    """

    file: RawFile
    cells: pd.DataFrame
    misshapen: list[int]
    lines: list[str]

    def raw_text(self, line: int) -> str:
        return self.lines[line - 1].rstrip("\n").replace("\0", "")

    def refuse_if_cut_at(self, line: int) -> None:
        """Call this on a line that stops short: at the very end, it shows a cut-off file."""
        if line == len(self.lines) and not self.lines[-1].endswith("\n"):
            raise refusal(self.file, f"it is cut off in line {line}", "Fetch or save it again")


def refusal(file: RawFile, cause: str, remedy: str) -> RefusedError:
    return RefusedError(f"Refused {file.origin}: {cause}. {remedy}.")


def by_value(column: pd.Series, convert: Callable[[Any], Any], dtype: str = "str") -> pd.Series:
    """Convert each distinct value once."""
    codes, values = pd.factorize(column)
    converted = pd.array([convert(value) for value in values.tolist()], dtype=dtype)
    return pd.Series(converted.take(codes), index=column.index)


def read_table(file: RawFile, columns: Sequence[str], headings: Mapping[str, str] = {}) -> Table:
    """Read `columns`. `headings` gives the heading of any that the file calls something else."""
    lines = _read_lines(file)
    wanted = [headings.get(column, column) for column in columns]
    header_line, delimiter, header = _find_header(file, lines, wanted)
    keys = list(map(_heading_key, header))
    places = [keys.index(_heading_key(heading)) for heading in wanted]
    width = max(places) + 1

    flat: list[str] = []
    numbers, misshapen = [], []
    for number, fields in _records(lines, header_line, delimiter):
        if not "".join(fields).strip() or fields == header:
            continue
        if len(fields) < width or "".join(fields[len(header) :]).strip():
            misshapen.append(number)
        else:
            flat += fields[:width]
            numbers.append(number)
    cells = {
        column: by_value(pd.Series(flat[place::width], dtype=object), _tidy)
        for column, place in zip(columns, places, strict=True)
    }
    table = Table(
        file, pd.DataFrame(cells).set_axis(pd.Index(numbers, dtype=int)), misshapen, lines
    )
    # A closing note is also short of fields, but has no delimiter and does not open with a digit.
    last = lines[-1][:LONGEST_ROW]
    is_row = re.search(rf"^\"?\d|[{delimiter}]", last)
    if is_row and len(lines) in misshapen and len(next(_reader([last], delimiter))) < width:
        table.refuse_if_cut_at(len(lines))
    return table


def _read_lines(file: RawFile) -> list[str]:
    content = file.path.read_bytes()
    # A table of names is not prose, and can look like noise at the default threshold.
    decoded = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=1).best()
    if decoded is None:
        raise refusal(file, "it is not text in UTF-8, UTF-16 or Windows-1252", "Save it as CSV")
    text = str(decoded)
    if not text.strip():
        raise refusal(file, "it is empty", "Check the source, or try again later")
    if re.match(r"\s*<[!?a-zA-Z]", text):
        raise refusal(file, "it is an HTML page, not a table", "Use the address of the raw file")
    lines = io.StringIO(text, newline=None).readlines()
    for number, line in enumerate(lines, 1):
        if line.startswith(CONFLICT_MARKERS):
            raise refusal(file, f"line {number} is a merge conflict marker", "Resolve the conflict")
    return lines


def _find_header(file: RawFile, lines: list[str], wanted: list[str]) -> tuple[int, str, list[str]]:
    """The line number, delimiter and fields of the line that names most of the wanted columns."""

    def missing(fields: list[str]) -> list[str]:
        keys = set(map(_heading_key, fields))
        return [heading for heading in wanted if _heading_key(heading) not in keys]

    candidates = (
        (number, delimiter, next(_reader([line[:LONGEST_ROW]], delimiter)))
        for number, line in enumerate(lines[:HEADER_WITHIN_LINES], 1)
        for delimiter in DELIMITERS
    )
    number, delimiter, fields = min(candidates, key=lambda candidate: len(missing(candidate[2])))
    remedy = f"It needs one column each for {', '.join(wanted)}"
    if absent := missing(fields):
        raise refusal(file, f"it has no column {', '.join(absent)}", remedy)
    keys = list(map(_heading_key, fields))
    if repeated := [heading for heading in wanted if keys.count(_heading_key(heading)) > 1]:
        raise refusal(file, f"it has more than one column {', '.join(repeated)}", remedy)
    return number, delimiter, fields


def _records(lines: list[str], done: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each record after line `done`, with its line number.

    A quote that is never closed spoils its own line only, which then comes back as one field.
    """
    while done < len(lines):
        start = done
        reader = _reader(map(lines.__getitem__, range(start, len(lines))), delimiter)
        with suppress(csv.Error):
            for fields in reader:
                end = start + reader.line_num
                if end > done + 1 and not _is_one_record(lines[done:end], delimiter):
                    break
                yield done + 1, fields
                done = end
        if done < len(lines):
            done += 1
            yield done, [lines[done - 1]]


def _is_one_record(lines: list[str], delimiter: str) -> bool:
    """Whether a cell holds line breaks, as opposed to a stray quote having swallowed rows."""
    fields = next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    return sum(line.count(delimiter) for line in lines) < 2 * (len(fields) - 1)


def _reader(lines: Iterable[str], delimiter: str) -> Any:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _heading_key(heading: str) -> str:
    return name_key(heading).replace(" ", "")


def _tidy(cell: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", cell.translate(INVISIBLE)).split())
    return "" if text in BLANKS else text
