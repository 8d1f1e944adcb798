"""The meaning of every published table and column: written as comments, and read back as a page."""

import re
import tomllib
from functools import cache
from graphlib import TopologicalSorter
from itertools import groupby, takewhile

from pitchrank.database import Database, literal, quoted
from pitchrank.resources import SQL

PUBLISHED = SQL / "published"
READ_OR_CALLED = r"\b(?:from|join)\s+(?:packed_)?(\w+)\b(?!\.)|(\w+)\("
INTRODUCTION = """\
# Data dictionary

The tables, views and macros of `rankings.duckdb`. Each table and view is also a file in
`parquet/`. This page is generated from the database's comments: `pitchrank dictionary` prints it.
Restated numbers are [rounded](for-analysts.md#rounding), and the record is not.
"""


def definition(name: str) -> str:
    """The SQL that creates a table, view or macro."""
    return (PUBLISHED / f"{name}.sql").read_text("utf-8")


@cache
def inputs() -> dict[str, set[str]]:
    """What each table, view and macro reads or calls. Each comes after its inputs."""
    names, used = sorted(path.stem for path in PUBLISHED.glob("*.sql")), {}
    for name in names:
        found = re.findall(READ_OR_CALLED, re.sub("--.*", "", definition(name)))
        words = {read or called for read, called in found} - {name}
        used[name] = sorted(w for w in words if w in names or w.startswith("computed_"))
    order = TopologicalSorter(used).static_order()
    return {name: set(used[name]) for name in order if name in used}


def describe(db: Database, only: str | None = None) -> None:
    """Comment each object with its file's heading, and each column from `columns.toml`."""
    for row in db.rows("catalogue/objects.sql"):
        name = row["name"]
        if only not in (None, name):
            continue
        lines = definition(name).splitlines()
        heading = " ".join(line[3:] for line in takewhile(lambda line: line[:2] == "--", lines))
        comments = [f"comment on {row['kind']} {quoted(name)} is {literal(heading)}"]
        comments += [
            f"comment on column {quoted(name)}.{quoted(column)} "
            f"is {literal(_meaning(name, column))}"
            for column in row["column_names"] or []
        ]
        db.connection.execute(";".join(comments))


def markdown(db: Database) -> str:
    """The data dictionary of a published database."""
    lines = [INTRODUCTION]
    columns = db.rows("catalogue/columns.sql")
    by_table = {name: list(rows) for name, rows in groupby(columns, lambda row: row["table_name"])}
    for row in db.rows("catalogue/objects.sql"):
        lines += [f"## `{row['name']}`", "", row["comment"], ""]
        if row["name"] in by_table:
            lines += ["| Column | Type | Meaning |", "|---|---|---|"]
            lines += [
                f"| `{column['column_name']}` | {column['data_type']} | {column['comment']} |"
                for column in by_table[row["name"]]
            ]
            lines.append("")
    return "\n".join(lines)


@cache
def _meanings() -> dict[str, str]:
    return tomllib.loads((PUBLISHED / "columns.toml").read_text("utf-8"))


def _meaning(table: str, column: str) -> str:
    for prefix, when in (("old_", "Before"), ("new_", "After")):
        if column.startswith(prefix):
            return f"{when} the change: `{column.removeprefix(prefix)}`, as in `matches`."
    return _meanings().get(f"{table}.{column}") or _meanings()[column]
