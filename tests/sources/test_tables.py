import math

import pandas as pd
import pytest

from pitchrank.errors import RefusedError
from pitchrank.sources import raw
from pitchrank.sources.dates import read_dates
from pitchrank.sources.tables import read_table
from pitchrank.sources.values import read_booleans, read_numbers

COLUMNS = ["date", "home_team", "city"]
CLEAN = "date,home_team,city\n2020-01-31,Curaçao,São Tomé\n2020-02-01,Peru,Nan\n"
CELLS = [["2020-01-31", "Curaçao", "São Tomé"], ["2020-02-01", "Peru", "Nan"]]


@pytest.fixture
def read(tmp_path):
    def run(content, columns=COLUMNS):
        content = content.encode() if isinstance(content, str) else content
        return read_table(raw.store(tmp_path, "results.csv", "here", content), columns)

    return run


@pytest.fixture
def dates(read):
    def run(*cells):
        table = read("date;x\n" + "".join(f"{cell};x\n" for cell in cells), ["date", "x"])
        return read_dates(table, "date").dt.strftime("%F").fillna("none").tolist()

    return run


FORMS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "encoded twice": CLEAN.encode("utf-8-sig").decode("cp1252"),
    "one row in windows-1252": CLEAN.encode().replace(b"Nan", b"Nan,").replace(b"y\n", b"y,\xe9\n"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.rstrip(),
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";"),
    "title rows": 'Results, by date,\n"Saved in 2020\n\n' + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n,,\n \n"),
    "trailing commas": CLEAN.replace("é\n", "é,,\n"),
    "spaces": CLEAN.replace(",", "\u00a0 , ").replace("São ", "São  "),
    "headings": CLEAN.replace("date,home_team", " DATE,Home Team"),
    "repeated header": CLEAN.replace("é\n", "é\ndate,home_team,city\n"),
    "decomposed accents": CLEAN.replace("ç", "c\u0327"),
    "other columns": (
        'city,id,home_team,date,note\n"São\nTomé",1,"Curaçao",2020-01-31,"a, ""b"""\n'
        "Nan,2,Peru,2020-02-01\n"
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_reads_as_the_clean_file(read, form):
    table = read(FORMS[form])
    assert (table.cells.to_numpy().tolist(), table.misshapen) == (CELLS, [])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        (" \n\n", "it is empty"),
        ("\n<!DOCTYPE html><html></html>", "HTML page"),
        (CLEAN.replace("city", "town"), "no column city"),
        (CLEAN.replace("city", "city,City"), "more than one column city"),
        (CLEAN + "<<<<<<< HEAD\n", "line 4 is a merge conflict"),
        (CLEAN + "2020-02-02,Pe", "cut off in line 4"),
        (CLEAN + "2020-0", "cut off in line 4"),
        (CLEAN.encode("utf-16")[:-1], "UTF-16 is cut off"),
        (CLEAN.replace("Peru", "x" * 201), "home_team in line 3 has 201 characters"),
        pytest.param(CLEAN + "," * 10_001, "line 4 has 10,001 characters", id="long line"),
        pytest.param(CLEAN + "\n" * 999_998, "1,000,001 lines", id="many lines"),
        (b"PK\x03\x04\x81\x8d\x00", "not text"),
    ],
)
def test_a_file_that_is_no_table_is_refused(read, content, message):
    with pytest.raises(RefusedError, match=f"Refused here: .*{message}"):
        read(content)


@pytest.mark.parametrize(
    "bad",
    ["2020-03-01,Chile", "2020-03-01,Chile,a,b", '2020-03-01,"Chile,Lima'],
    ids=["short", "long", "open quote"],
)
@pytest.mark.parametrize("city", ["Lima", '"Lima, Peru"', 'Lima"'])
def test_a_misshapen_row_spoils_only_its_own_line(read, bad, city):
    table = read(f"Title\n{CLEAN}{bad}\n2020-03-02,Peru,Lima\n2020-03-03,Peru,{city}\nThe end")
    assert (table.misshapen, table.cells.index.tolist()) == ([5, 8], [3, 4, 6, 7])
    assert table.raw_text(5) == bad


@pytest.mark.parametrize(
    "cells",
    [
        ("2020-3-4", "2020/03/25"),
        ("04/03/2020", "25/03/2020"),
        ("3/4/2020", "3/25/2020 12:00:00 AM"),
        ("4.3.2020", "25. 03. 2020"),
        ("2020-03-04", "25-03-2020"),
        ("4 March 2020", "25-Mar-2020"),
        ("March 4th, 2020", "Wed, Mar 25, 2020"),
        ("2020-03-04 00:00:00", "2020-03-25T23:30:00-05:00"),
        ("20200304", "20200325"),
        ("43894", "43915"),
    ],
)
def test_dates_that_leave_no_doubt(dates, cells):
    assert dates(*cells) == ["2020-03-04", "2020-03-25"]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (("2020-03-25", "04/03/2020"), "04/03/2020 in line 3 may be day-first"),
        (("25/03/2020", "03/26/2020", "04/03/2020"), "04/03/2020 in line 4 may be day-first"),
        (("25-03-2020", "04/03/2020"), "may be day-first"),
        (("25/03/20",), "two-digit year"),
    ],
)
def test_dates_in_doubt_are_refused(dates, cells, message):
    with pytest.raises(RefusedError, match=message):
        dates(*cells)


def test_an_impossible_date_is_no_date(dates):
    bad = ["2021-02-29", "31/04/2020", "99-99-99", "today", "2020", "20190", "2020-03", ""]
    assert dates("2020-02-29", *bad) == ["2020-02-29"] + ["none"] * len(bad)


def test_one_slip_does_not_put_a_long_column_in_doubt(dates):
    days = pd.date_range("2020-01-01", periods=300)
    assert dates(*days.strftime("%d/%m/%Y"), "03/26/2020") == [*days.strftime("%F"), "none"]


@pytest.mark.parametrize(
    ("cells", "largest", "numbers"),
    [
        (["2.0", "00", "+3", "1.5", "-1", "\uff12"], 40, [2, 0, 3, 1.5, -1, 2]),
        (["2,0", "1,000"], 40, [2, 1]),
        (["1,837.56", "976.4", "1.8E+03"], 1e4, [1837.56, 976.4, 1800]),
        (["1.837,56", "1 500", "976,4"], 1e4, [1837.56, 1500, 976.4]),
        (["2,170", "976"], 1e4, [2170, 976]),
        (["2.170", "976"], 1e4, [2170, 976]),
        (["877.322", "976.125"], 1e4, [877.322, 976.125]),
        (["inf", "1_0", "2 (aet)", "", "1"], 40, [math.nan] * 4 + [1]),
    ],
)
def test_numbers(cells, largest, numbers):
    assert read_numbers(pd.Series(cells), largest).tolist() == pytest.approx(numbers, nan_ok=True)


def test_booleans():
    read = read_booleans(pd.Series(["TRUE", "false", "Yes", "0", "FALSCH", "", "2"]))
    assert read.fillna(-1).tolist() == [1, 0, 1, 0, 0, -1, -1]
