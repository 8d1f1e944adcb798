"""The three forms of FIFA's tables, each read into the same cells."""

from dataclasses import replace

import pandas as pd

from pitchrank.sources.fifa import ARCHIVE, RELEASE_PREFIX, read_entries, release_day
from pitchrank.sources.raw import RawFile
from pitchrank.sources.tables import TextTable, read_table

COLUMNS = ["release_date", "code", "rank", "points"]
# Ours, then those of the archive and of the tables that are passed round on Kaggle.
HEADINGS = {
    "release_date": ["release_date", "PubDate", "rank_date", "date"],
    "code": ["code", "country_code", "country_abrv", "fifa_code", "team_short"],
    "points": ["points", "total_points"],
}

# The archive's known faults.
MISDATED = {"2019-10-13": "2019-09-19", "2019-11-27": "2019-11-28", "2020-11-27": "2020-11-26"}
NOT_RELEASES = {"2007-11-23": "one stray row", "2018-07-01": "points on no scale that FIFA used"}
REPEATED_CODES = {"MNE": "listed twice in each release of 2007-08"}


def read_fifa_table(file: RawFile) -> TextTable:
    if file.name == ARCHIVE:
        return _read_archive(file)
    if file.name.startswith(RELEASE_PREFIX):
        return _read_reply(file)
    return read_table(file, COLUMNS, HEADINGS)


def _read_archive(file: RawFile) -> TextTable:
    table = read_table(file, COLUMNS, HEADINGS)
    cells = table.cells
    repeated = cells["code"].isin(REPEATED_CODES) & cells.duplicated()
    cells = cells[~repeated & ~cells["release_date"].isin(NOT_RELEASES)]
    # The archive leaves a blank where a team had no points.
    return replace(table, cells=cells.replace({"release_date": MISDATED, "points": {"": "0"}}))


def _read_reply(file: RawFile) -> TextTable:
    """A team's place in the reply stands for its line."""
    entries = read_entries(file)
    rows = [(release_day(file), entry.code, entry.rank, entry.points) for entry in entries]
    cells = pd.DataFrame(rows, columns=COLUMNS, index=range(1, len(rows) + 1), dtype="str")
    return TextTable(file, cells, [], [entry.raw_text for entry in entries])
