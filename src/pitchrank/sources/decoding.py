"""Bytes into text, by ftfy. It is imported late, since a run with nothing new reads no table."""

from collections.abc import Collection


def decode(content: bytes) -> str:
    """The text, with "\\n" for every line ending. Raises UnicodeDecodeError for broken UTF-16."""
    try:
        text = content.decode("utf-8")
    except UnicodeDecodeError:
        text = _guess(content)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _guess(content: bytes) -> str:
    import ftfy

    text, encoding = ftfy.guess_bytes(content)
    if encoding.startswith("utf"):
        return text
    # One row from another program must not decide how all the others are read.
    lines = content.splitlines(keepends=True)
    if encoding == "macroman" and not content.endswith(b"\r"):
        # An old Mac's line is known by its ending, which the last one lacks.
        return _guess(content + b"\r").removesuffix("\r")
    return "".join(ftfy.guess_bytes(line)[0] for line in lines)


def ungarbled(cells: Collection[str]) -> dict[str, str]:
    """What each cell said before it was encoded twice. One name alone is too little to tell by."""
    import ftfy

    text = ftfy.fix_encoding("\n".join(cell.replace("\n", " ") for cell in cells))
    return dict(zip(cells, text.split("\n") if cells else [], strict=True))
