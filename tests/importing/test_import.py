"""Importing a table, against a small published database."""

import os

import duckdb
import pytest
from typer.testing import CliRunner

from pitchrank import clock
from pitchrank.cli.main import app
from pitchrank.errors import PitchrankError, RefusedError
from pitchrank.home import Home
from pitchrank.matches.edits import read_edits
from pitchrank.matches.edits_file import edits_path, unread_files
from pitchrank.names import name_key
from pitchrank.registry import load_registry
from pitchrank.sources.raw import EDITS, RawFile
from pitchrank.sources.scores import Score, read_score
from pitchrank.steps.import_edits import ImportOptions, import_edits
from pitchrank.validation.naming import Naming
from pitchrank.validation.results import read_results
from pitchrank.warehouse.backups import own_files

REGISTRY = load_registry("men")
HEADER = "date,home_team,away_team,home_score,away_score,tournament,city,country,neutral,action"
PUBLISHED = """
create table matches as select *, 'feed' as source, false as awarded, null::text as shootout_winner
from (values
    (date '2020-03-01', 'Peru', 'Chile', 2, 1, 'Friendly', 'Lima', 'Peru', false),
    (date '2020-03-05', 'United States', 'Japan', 0, 0, '', 'Atlanta', 'United States', false)
) t(match_date, home_team, away_team, home_score, away_score, tournament, city, country, neutral);
create table fixtures as select * replace (
    date '2020-06-01' as match_date, 'Copa América' as tournament
), false as month_only from matches where home_team = 'Peru';
create table team_names as select 'peru' as name_key, 'Peru' as team;
"""


@pytest.fixture
def home(tmp_path):
    home = Home.at(tmp_path / "home")
    home.lock.parent.mkdir(parents=True)
    with duckdb.connect(home.published) as db:
        db.execute(PUBLISHED)
    return home


def imported(home, *lines, header="Date,Home,Away,Score,Venue", **options):
    path = home.root.parent / "site.csv"
    path.write_text("\n".join([header, *lines, ""]), "utf-8")
    return import_edits(home, path, ImportOptions(**options))


def kinds(done):
    return [verdict.kind for verdict in done.verdicts.values()]


def written(home):
    return home.edits.read_text("utf-8-sig").splitlines()[1:]


def edits_of(home):
    file = RawFile(EDITS, EDITS, "", home.edits)
    rows = read_results(file, clock.now())[1]
    return read_edits(file, Naming(rows, REGISTRY, None), clock.now())


@pytest.mark.parametrize(
    ("cell", "score"),
    [
        *(
            (cell, Score(2, 1))
            for cell in ("2-1", "2:1", "2 \u2013 1", "2-1 (a.e.t.)", "2:1 (1:0)")
        ),
        *((cell, Score(1, 1, 1)) for cell in ("1-1 (4-3 pens)", "1-1 aet (4-3p)", "(4) 1-1 (3)")),
        *((cell, Score(1, 1, -2)) for cell in ("1 (2)-1 (4)", "1-1, 2-4 on penalties")),
        *((cell, Score()) for cell in ("", "v", "-:-", "20:45")),
        *((cell, None) for cell in ("5-4 pens", "1-0 abandoned", "2", "2-", "W", "1-0 (2-0)")),
        ("0:10", Score(0, 10)),
    ],
)
def test_scores_as_sites_write_them(cell, score):
    assert read_score(cell) == score


def test_only_new_rows_are_written_and_only_once(home):
    rows = [
        "2020-03-02,CHI,PER,1-2,",
        "2020-03-05,U.S.A.,Japan,1-0,",
        "2020-04-01,Spain,Swizerland,1-0,Spain",
        "2020-04-01,Ghana,Mali,1-0,",
        '2020-04-02,N. Ireland,Peru,1-1 (3-4 pens),"Estadio Nacional, Lima"',
        '2020-04-03,Iraq,Iran,1-0,"Atlanta, Georgia"',
        "2020-06-01,Chile,Peru,0-3,",
        "2020-03-01,Peru,Fiji,5-0,Lima",
        "2020-05-01,Peru,Fiji,,Lima",
        "2999-05-01,Peru,Fiji,v,",
        "2999-05-02,Mali,Fiji,1-0,Mali",
    ]
    expected = "known different doubtful doubtful new new new doubtful doubtful new doubtful"
    assert kinds(imported(home, *rows, dry_run=True)) == expected.split()
    assert not home.edits.exists()
    assert "Did you mean Switzerland?" in imported(home, *rows).verdicts[4].note
    assert imported(home, *rows).added == 0
    assert written(home) == [
        "2020-04-02,Peru,Northern Ireland,1,1,Friendly,Lima,Peru,FALSE,add,Peru",
        "2020-04-03,Iraq,Iran,1,0,Friendly,Atlanta,,TRUE,add,",
        "2020-06-01,Peru,Chile,3,0,Copa América,Lima,Peru,FALSE,add,",
        "2999-05-01,Peru,Fiji,,,Friendly,,,,add,",
    ]


def test_overruling_corrects_a_source_but_never_an_edit(home):
    imported(home, "2020-03-02,Chile,Peru,3-0,", overrule=True)
    again = imported(home, "2020-03-01,Chile,Peru,4-0,", overrule=True)
    assert kinds(again) == ["different"]
    assert written(home) == ["2020-03-01,Chile,Peru,3,0,,,,,correct,"]


def test_a_result_replaces_the_users_fixture_and_what_they_ignore_stays_out(home):
    own = [
        "2020-07-01,Mali,Fiji,,,Friendly,Suva,Fiji,TRUE,add",
        "2020-07-09,Iran,Iraq,,,,,,,ignore",
    ]
    home.edits.write_text("\n".join([HEADER, *own]))
    done = imported(home, "2020-07-01,Mali,Fiji,1-0,", "2020-07-09,Iran,Iraq,1-0,Iran")
    assert kinds(done) == ["new", "doubtful"]
    edits = edits_of(home)
    assert (edits.valid.index.tolist(), edits.held.reasons) == ([3, 4], {})


@pytest.mark.parametrize(
    ("encoding", "delimiter", "ending", "day"),
    [
        ("cp1252", ";", "\r\n", "25.01.2020"),
        ("utf-16", "\t", "\r\n", "1/25/2020"),
        ("mac-roman", ",", "\r", "43855"),
        ("utf-8-sig", ",", "\n", "25 Jan 2020"),
    ],
)
def test_the_users_rows_stay_as_they_saved_them(home, encoding, delimiter, ending, day):
    own = f"mine,add,{day},Curaçao,Cuba,1,0,Friendly,,,TRUE".replace(",", delimiter)
    header = f"note,action,{HEADER.removesuffix(',action')}".replace(",", delimiter)
    home.edits.write_bytes(ending.join(["My edits", header, own]).encode(encoding))
    imported(home, "2020-02-03,STP,Mali,0-0 (5-4 p),", neutral=True, tournament="=1+1")
    lines = home.edits.read_bytes().decode(encoding).split(ending)
    assert lines[:3] == ["My edits", f"{header}{delimiter}shootout_winner", own]
    assert lines[3].split(delimiter)[3:8] == ["São Tomé and Príncipe", "Mali", "0", "0", "'=1+1"]
    valid = edits_of(home).valid
    assert valid["match_date"].dt.strftime("%F").tolist() == ["2020-01-25", "2020-02-03"]
    assert valid["shootout_winner"].tolist() == ["", "São Tomé and Príncipe"]


@pytest.mark.parametrize("cell", ["02-Jan", "Feb-00", "01/02/2026", "46024", "02:01", "2. Jan"])
def test_a_score_that_became_a_date_refuses_the_file(home, cell):
    with pytest.raises(RefusedError, match=r"line 3 .* spreadsheet has turned it into a date"):
        imported(home, "2020-04-01,Mali,Fiji,0-0,Mali", f"2020-04-05,Mali,Iran,{cell},Mali")
    assert not home.edits.exists()


def test_the_command_says_what_it_assumed_and_what_comes_next(home, tmp_path):
    path = tmp_path / "site.csv"
    path.write_text("Date;Hosts;AwayTeam;FTHG;FTAG;Comp\n03/04/20;Mali;Fiji;2.0;0;World Cup\n")
    command = ["import", str(path), "--home", str(home.root), "--hosted"]
    for hint, more in (
        ("--column", ["--column", "home_team=Hosts"]),
        ("--day-first", ["--day-first"]),
    ):
        with pytest.raises(PitchrankError, match=hint):
            CliRunner().invoke(app, command, catch_exceptions=False)
        command += more
    said = CliRunner().invoke(app, command, catch_exceptions=False).stdout
    assert "Assumed for line 2: the first team is at home" in said
    assert "pitchrank publish --home" in said
    assert written(home) == ["2020-04-03,Mali,Fiji,2,0,FIFA World Cup,,Mali,FALSE,add,"]


@pytest.mark.parametrize("name", ["Edits.csv", "edits.csv.csv", "edits.csv.txt"])
def test_a_misnamed_file_is_read_and_backed_up(home, name):
    (path := home.folder / name).write_text(HEADER)
    assert (edits_path(home), list(unread_files(home))) == (path, [])
    assert path in own_files(home)
    (home.folder / "edits.txt").write_text(HEADER)
    with pytest.raises(RefusedError, match="in one file"):
        edits_path(home)


def test_files_that_are_not_read_are_named(home):
    for name in ("edits.csv", "men/edits.xlsx", "men/edits - Sheet1.csv"):
        (home.root / name).touch()
        os.utime(home.root / name, (0, 0))
    causes = ["men and women", "because of its name", "a workbook"]
    assert all(cause in said for cause, said in zip(causes, unread_files(home), strict=True))
    home.edits.touch()
    assert len(list(unread_files(home))) == 1


def test_short_names_mean_one_team_or_none():
    meant = {
        "N.Ireland": "Northern Ireland",
        "Rep. of Ireland": "Republic of Ireland",
        "Rep Ireland": "Republic of Ireland",
        "S. Korea": "South Korea",
        "Eq. Guinea": "Equatorial Guinea",
        "Czech Rep.": "Czech Republic",
        "Bosnia-Herz.": "Bosnia and Herzegovina",
        "U.S.A.": "United States",
        "D.R. Congo": "DR Congo",
        "Dem. Rep. Congo": "DR Congo",
        "Faroe Is.": "Faroe Islands",
        "Korea": None,
    }
    assert {name: REGISTRY.spellings.get(name_key(name)) for name in meant} == meant
