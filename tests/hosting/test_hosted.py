"""Runs that each start on an empty machine, with a stand-in for GitHub's releases."""

import os
import shutil
import subprocess
import sys
import tarfile
from datetime import date, timedelta
from pathlib import Path

import pandas as pd
import pytest
import yaml
from typer.testing import CliRunner

from pitchrank.cli.main import app
from pitchrank.errors import PitchrankError
from pitchrank.home import Home
from pitchrank.hosting import archives
from pitchrank.hosting.record import borrowed
from pitchrank.hosting.release import TAG
from pitchrank.publication import parquet
from pitchrank.publication.parquet import export
from pitchrank.steps import publish
from pitchrank.validation.suites import require
from tests import lean, worlds
from tests.environments import CHECKOUT
from tests.sources.server import serving

pytestmark = pytest.mark.lean("goals", "elo", files=True)
WORKFLOW = CHECKOUT / "deployments/github/ranking.yml"
WEEKS = [date(2025, 5, 26) + timedelta(weeks=week) for week in range(6)]
FAILED_WEEK = WEEKS[3]
SECRET = "s3cret"
TIMES = "_at$|^seconds$"
RECORD = (
    "runs",
    "snapshots",
    "ranking_history",
    "scored_forecasts",
    "match_claims",
    "match_changes",
    "downloads",
    "rating_changes",
)


@pytest.fixture
def release(tmp_path, monkeypatch):
    """The folder of the release's files, once there is one."""
    for folder in ("bin", "repository"):
        (tmp_path / folder).mkdir()
    script = Path(__file__).with_name("gh.py").read_text()
    (tmp_path / "bin/gh").write_text(f"#!{sys.executable}\n{script}")
    (tmp_path / "bin/gh").chmod(0o755)
    programs = [str(tmp_path / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]]
    monkeypatch.setenv("PATH", os.pathsep.join(programs))
    monkeypatch.setenv("GH_REPO", str(tmp_path / "repository"))
    return tmp_path / "repository" / TAG


@pytest.fixture
def server():
    with serving() as server:
        yield server


def own_files(root, server, dataset="men"):
    """A dataset's own folder, whose only source is the server, and the files for it to serve."""
    home = Home.at(root, dataset)
    source = worlds.settle(home, worlds.tiny_world())
    worlds.point_at(home, server.url)
    text = home.settings.read_text().replace("/men/'", f"/men/?token={SECRET}'")
    home.settings.write_text(text.replace("\nurl = ", "\nenabled = false\nurl = "))
    return home, source


def failing(*_):
    raise PitchrankError("The output failed the checks.")


def test_six_weeks_from_empty_folders_give_a_lasting_homes_record(
    prefect, release, server, tmp_path, monkeypatch
):
    monkeypatch.setattr(lean, "FEW_FILES", RECORD)
    own, source = own_files(tmp_path / "own", server)
    lasting, results = worlds.copy_home(own, tmp_path / "lasting"), worlds.read_results(source)
    for week in WEEKS:
        if week == WEEKS[-1]:  # every file of the last site is searched for the secret
            monkeypatch.setattr(parquet, "export", export)
        known = results[results["date"] < str(week)]
        monkeypatch.setattr(publish, "require", failing if week == FAILED_WEEK else require)
        server.routes["/men/results.csv"] = known.to_csv(index=False).encode()
        site = tmp_path / f"site-{week}"
        options = ["--own", own.root, "--log", tmp_path / "log.txt", "--site", site]
        options += ["--start"] if week == WEEKS[0] else []
        with worlds.on(week):
            for command in (["hosted", *options], ["run", "--home", lasting.root]):
                arguments = [*map(str, command), "--dataset", "men", "--no-refit"]
                done = CliRunner().invoke(app, arguments)
                assert done.exit_code == (week == FAILED_WEEK), done.output
        for table in RECORD:
            found, expected = (
                pd.read_parquet(folder / f"parquet/{table}.parquet")
                for folder in (site / "men", lasting.current)
            )
            times = expected.filter(regex=TIMES).columns
            assert found.drop(columns=times).equals(expected.drop(columns=times)), (week, table)
        assert ("failed the checks" in (site / "men/data/health.js").read_text()) == (
            week >= FAILED_WEEK
        )

    outcomes = pd.read_parquet(site / "men/parquet/runs.parquet")["outcome"].tolist()
    assert len(outcomes) == 6 and outcomes.count("failed") == 1
    assert "live" in set(pd.read_parquet(site / "men/parquet/scored_forecasts.parquet")["record"])
    with tarfile.open(max(release.iterdir())) as files:
        files.extractall(tmp_path / "kept", filter="data")
    for path in [*site.rglob("*"), *(tmp_path / "kept").rglob("*")]:
        assert not path.is_file() or SECRET.encode() not in path.read_bytes(), path
    assert any(SECRET in path for path, _ in server.log)


def test_the_workflows_command_publishes_one_dataset_when_the_other_fails(
    prefect, release, server, tmp_path
):
    own_files(tmp_path / "hosted", server)
    _, source = own_files(tmp_path / "hosted", server, "women")
    server.add_folder(source, "/women")
    for name in ("edits.csv", "women/edits.csv", "women/edits.xlsx"):
        (tmp_path / "hosted" / name).touch()
    steps = yaml.safe_load(WORKFLOW.read_text())["jobs"]["rank"]["steps"]
    [step] = (each for each in steps if each.get("name") == "Run")
    unset = {name: "" for name in step["env"] if name != "GH_REPO"}
    variables = os.environ | unset | {"LOG": "hosted/logs/me.txt", "START": "yes", "DAILY": "yes"}
    done = subprocess.run(
        ["bash", "-ec", step["run"]], cwd=tmp_path, env=variables, capture_output=True, text=True
    )
    assert done.returncode == 1 and "Could not download" in done.stderr, done.stderr
    assert "Traceback" not in done.stderr
    assert sorted(path.name for path in (tmp_path / "site").iterdir()) == ["index.html", "women"]
    assert "url=women/" in (tmp_path / "site/index.html").read_text()
    health = (tmp_path / "site/women/data/health.js").read_text()
    assert "men and women have their own edits" in health and "workbook" not in health
    logged = (tmp_path / "hosted/logs/me.txt").read_text().split()
    assert len(logged) == 2 and logged == sorted(path.name for path in release.iterdir())


def visit(tmp_path, start=False):
    """A run that only counts itself in its home. Gives the count."""
    shutil.rmtree(tmp_path / "machine", ignore_errors=True)
    home = Home.at(tmp_path / "machine")
    home.folder.mkdir(parents=True)
    with borrowed([home], tmp_path / "log.txt", start):
        count = int(home.status.read_text()) + 1 if home.status.exists() else 1
        home.status.write_text(str(count))
    return count


def test_a_lost_record_stops_the_run_until_it_is_given_up(release, tmp_path):
    with pytest.raises(PitchrankError, match="If it is new"):
        visit(tmp_path)
    assert [visit(tmp_path, start=True), visit(tmp_path, start=True), visit(tmp_path)] == [1, 2, 3]
    max(release.iterdir()).unlink()
    with pytest.raises(PitchrankError, match=r"record is lost.*go on from men-"):
        visit(tmp_path)
    assert [visit(tmp_path, start=True), visit(tmp_path)] == [3, 4]
    max(release.iterdir()).write_bytes(b"half a file")
    with pytest.raises(PitchrankError, match="damaged"):
        visit(tmp_path, start=True)
    shutil.rmtree(release)
    with pytest.raises(PitchrankError, match=r"record is lost.*begin a new history"):
        visit(tmp_path)


@pytest.mark.parametrize("action", ["list", "view", "download", "upload"])
def test_an_outage_at_github_loses_only_its_own_run(release, tmp_path, monkeypatch, action):
    visit(tmp_path, start=True)
    monkeypatch.setenv("GH_FAILS", action)
    with pytest.raises(PitchrankError, match="502"):
        visit(tmp_path, start=True)
    monkeypatch.delenv("GH_FAILS")
    assert visit(tmp_path) == 2
    assert [path.stat().st_size > 0 for path in release.iterdir()] == [True, True]


def test_a_failure_to_delete_an_old_archive_loses_no_run(release, tmp_path, monkeypatch):
    monkeypatch.setenv("GH_FAILS", "delete-asset")
    with worlds.on(WEEKS[0]):
        assert [visit(tmp_path, start=True) for _ in range(4)] == [1, 2, 3, 4]
    assert len(list(release.iterdir())) == 4


def test_only_our_own_archives_are_thinned_even_if_the_log_is_never_pushed(release, tmp_path):
    with worlds.on(WEEKS[0]):
        visit(tmp_path, start=True)
        log = (tmp_path / "log.txt").read_text()
        (release / "men-notes.tar.gz").write_text("mine")
        for count in range(2, 7):
            assert visit(tmp_path) == count
            (tmp_path / "log.txt").write_text(log)
    names = [path.name for path in release.iterdir()]
    assert len(list(filter(archives.Archive.named, names))) == 3 and "men-notes.tar.gz" in names
