"""A query's rows in the compact form that `static/data.js` unpacks: column by column.

A column of numbers is their bytes. Any other column is a list of its distinct values, and the
bytes of each row's place in that list. A column with no value is null.
"""

import json
from base64 import b64encode
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa

ENDING = b");\n"


def parts(table: pa.Table) -> Iterator[tuple[int, pa.Table]]:
    """The rows for each value of the `part` column, in their order."""
    if not table.num_rows:
        return
    numbers, rest = table["part"].to_numpy(), table.drop_columns("part")
    if (numbers[1:] < numbers[:-1]).any():
        order = np.argsort(numbers, kind="stable")
        numbers, rest = numbers[order], rest.take(order)
    starts = [0, *np.flatnonzero(np.diff(numbers)) + 1]
    for start, end in zip(starts, [*starts[1:], len(numbers)], strict=True):
        yield int(numbers[start]), rest.slice(start, end - start)


def script(content: Any) -> bytes:
    """A data file is a script, since a page opened from the file system may not fetch JSON."""
    if not isinstance(content, pa.Table):
        return b"pitchrank.data.deliver(" + _json(content) + ENDING
    layout, values = _packed(content)
    # Base64 needs no escaping, and looking for some would be much of the work.
    return b'pitchrank.data.deliver({layout:%b,values:"%b"}%b' % (_json(layout), values, ENDING)


def inline(table: pa.Table) -> dict[str, Any]:
    """What `script` delivers, to be put in the page itself."""
    layout, values = _packed(table)
    return {"layout": layout, "values": values.decode()}


def _packed(table: pa.Table) -> tuple[dict[str, Any], bytes]:
    columns, blocks = [], []
    for name, column in zip(table.column_names, table.columns, strict=True):
        if column.null_count == len(column):
            columns.append({"name": name})
            continue
        values, labels = _coded(column)
        columns.append({"name": name, "type": values.dtype.name, "labels": labels})
        blocks.append(values.astype(values.dtype.newbyteorder("<"), copy=False).data)
    return {"length": table.num_rows, "columns": columns}, b64encode(b"".join(blocks))


def _coded(column: pa.ChunkedArray) -> tuple[np.ndarray, list[Any] | None]:
    if pa.types.is_floating(column.type):
        return column.to_numpy().astype("float32"), None
    if pa.types.is_int64(column.type):
        return column.to_numpy().astype("float64"), None
    coded = column.combine_chunks().dictionary_encode(null_encoding="encode")
    labels = coded.dictionary
    if pa.types.is_temporal(labels.type):
        labels = labels.cast(pa.string())
    return coded.indices.to_numpy().astype(np.min_scalar_type(len(labels))), labels.to_pylist()


def _json(content: Any) -> bytes:
    return json.dumps(content, separators=(",", ":")).encode()
