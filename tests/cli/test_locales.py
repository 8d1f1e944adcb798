"""Names with accents go in and come out whole, whatever the locale."""

import subprocess
from os import environ

import pytest

from tests import worlds
from tests.commands import command_line

pytestmark = pytest.mark.lean("goals", "elo")
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
TEAM = "Curaçao"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home, source = worlds.new_home(
        tmp_path_factory.mktemp("locales") / "équipes", worlds.tiny_world()
    )
    results = worlds.read_results(source)
    first, second = results.loc[0, ["home_team", "away_team"]]
    for path in source.glob("*.csv"):
        path.write_text(path.read_text("utf-8").replace(first, TEAM), "utf-8")
    worlds.run_daily(home, source)
    home.tournaments.mkdir()
    (home.tournaments / "coupe-d'été.toml").write_text(
        'name = "Été"\ntournament = "other"\nstarts = 2126-06-01\nends = 2126-06-02\n'
        f'[[rounds]]\nname = "final"\nties = [{{ home = "{TEAM}", away = "{second}" }}]\n',
        "utf-8",
    )
    return home


@pytest.mark.parametrize("locale", [ASCII, {"PYTHONIOENCODING": "ascii"}], ids=["C", "streams"])
@pytest.mark.parametrize(
    "command", [["simulate", "coupe-d'été"], ["team", TEAM], ["table", "--format", "csv"]], ids=str
)
def test_a_command_reads_and_prints_accents(home, command, locale):
    done = subprocess.run(command_line(home, *command), capture_output=True, env=environ | locale)
    assert done.returncode == 0, done.stderr
    assert TEAM in done.stdout.decode("utf-8")
