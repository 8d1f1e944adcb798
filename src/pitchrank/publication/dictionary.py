"""The meaning of every published table and column: written as comments, and read back as a page."""

import re
import tomllib
from functools import cache
from graphlib import TopologicalSorter
from itertools import groupby, takewhile
from pathlib import Path

from pitchrank.database import Database, literal, quoted
from pitchrank.resources import SQL

PUBLISHED = SQL / "published"
READ_OR_CALLED = r"\b(?:from|join)\s+(\w+)\b(?!\.)|(\w+)\("
COMPUTED_FROM = r"-- Computed from (.*)"
INTRODUCTION = """\
# Data dictionary

The tables, views and macros of `rankings.duckdb`. Each table and view is also a file in
`parquet/`. This page is generated from the database's comments: `pitchrank dictionary` prints it.
"""


@cache
def definitions() -> dict[str, Path]:
    """The file that creates each table, view and macro, after those that it reads or calls."""
    paths = {path.stem: path for path in sorted(PUBLISHED.glob("*.sql"))}
    inputs = {}
    for name, path in paths.items():
        text = path.read_text("utf-8")
        found = re.findall(READ_OR_CALLED, re.sub("--.*", "", text))
        used = {read or called for read, called in found}
        used.update(*(names.split(", ") for names in re.findall(COMPUTED_FROM, text)))
        inputs[name] = sorted(used & paths.keys() - {name})
    return {name: paths[name] for name in TopologicalSorter(inputs).static_order()}


def describe(db: Database, only: str | None = None) -> None:
    """Comment each object with its file's heading, and each column from `columns.toml`."""
    for row in db.rows("catalogue/objects.sql"):
        name = row["name"]
        if only not in (None, name):
            continue
        lines = definitions()[name].read_text("utf-8").splitlines()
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
