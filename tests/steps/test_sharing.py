"""The publication and the backups on another store: a folder, and a real S3 server on loopback."""

import asyncio
import json
import os
import shutil
import subprocess
from datetime import date

import duckdb
import fsspec
import httpx
import pandas as pd
import pytest
import rattler

from pitchrank.clock import today
from pitchrank.errors import PitchrankError
from pitchrank.health import Health
from pitchrank.publication.public import public_text
from pitchrank.query.connection import connect
from pitchrank.query.news import news
from pitchrank.remote import Remote
from pitchrank.settings import load_settings
from tests import worlds
from tests.commands import pitchrank
from tests.orchestration.processes import eventually, free_port, started
from tests.worlds import query, run_daily

KEYS = {"AWS_ACCESS_KEY_ID": "tester", "AWS_SECRET_ACCESS_KEY": "s3cret-s3cret"}
LATEST = "select system, team, rank, rating from latest_rankings order by all"


def minio(folder):
    async def install():
        records = await rattler.solve(["conda-forge"], ["minio-server"])
        await rattler.install(records, folder, show_progress=False)

    if not shutil.which("minio"):
        asyncio.run(install())
    return shutil.which("minio") or folder / "bin" / "minio"


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    """The variables with which S3's clients reach the server, and nothing else."""
    folder, address = tmp_path_factory.mktemp("s3"), f"127.0.0.1:{free_port()}"
    user, password = KEYS.values()
    own = {"MINIO_ROOT_USER": user, "MINIO_ROOT_PASSWORD": password}
    own |= {"MINIO_UPDATE": "off", "MINIO_BROWSER": "off", "HOME": str(folder)}
    (folder / "data" / "bucket").mkdir(parents=True)
    command = [minio(folder / "program"), "server", "--address", address, folder / "data"]

    def is_ready():
        try:
            return httpx.get(f"http://{address}/minio/health/cluster", trust_env=False).is_success
        except httpx.TransportError:
            return False

    with started(command, env=own, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        eventually(is_ready)
        yield KEYS | {
            "AWS_ENDPOINT_URL": f"http://{address}",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_DEFAULT_REGION": "us-east-1",
            "no_proxy": "127.0.0.1",
        }


def run_again(home, day=worlds.END):
    return run_daily(home, home.folder / "simulated", day)


def faults(home):
    return [fault for fault in Health.read(home).faults(today()) if "store" in fault]


def test_s3_serves_the_ranking_and_restores_a_home_on_a_new_machine(
    prefect, s3, home, tmp_path, monkeypatch
):
    for name, text in (s3 | {"AWS_SECRET_ACCESS_KEY": "wrong-wrong"}).items():
        monkeypatch.setitem(os.environ, name, text)
    worlds.add_settings(home, 'publish_to = "s3://bucket/open"\nback_up_to = "s3://bucket/kept"')
    assert run_again(home, date(2025, 7, 1)).health.runs[0].outcome == "degraded"
    assert len(faults(home)) == 2 and "bucket" not in str(faults(home))

    monkeypatch.setitem(os.environ, "AWS_SECRET_ACCESS_KEY", KEYS["AWS_SECRET_ACCESS_KEY"])
    run_again(home, date(2025, 7, 1))
    assert faults(home) == []
    store = fsspec.filesystem("s3", skip_instance_cache=True)
    folder = json.loads(store.cat_file("bucket/open/men/current.json"))["folder"]
    with duckdb.connect() as analyst:
        analyst.register_filesystem(store)
        url = f"s3://bucket/open/men/{folder}/parquet/latest_rankings.parquet"
        by_url = analyst.sql(LATEST.replace("latest_rankings", f"'{url}'")).fetchall()
    assert by_url == query(home, LATEST)

    new = worlds.Home.at(tmp_path / "new machine")
    assert pitchrank(new, "restore", "--from", "s3://bucket/kept").stdout.count("\n") == 1
    pitchrank(new, "restore", "latest", "--from", "s3://bucket/kept")
    for sql in ("from ranking_snapshots order by all", "from restated_rankings order by all"):
        assert query(new, sql) == query(home, sql)
    assert new.settings.read_text() == home.settings.read_text()


def test_a_broken_upload_shows_no_half_and_only_changed_files_travel(home, tmp_path, monkeypatch):
    shared = tmp_path / "shared" / "men"
    worlds.add_settings(home, f'publish_to = "{shared.parent}"')
    run_again(home)
    first, usual, sent = (shared / "current.json").read_text(), Remote.upload, []

    def cut_off(remote, files):
        usual(remote, dict(list(files.items())[:1]))
        raise OSError

    monkeypatch.setattr(Remote, "upload", cut_off)
    run_again(home)
    assert (shared / "current.json").read_text() == first and faults(home)

    monkeypatch.setattr(Remote, "upload", lambda *given: (sent.extend(given[1]), usual(*given)))
    run_again(home)
    folder = shared / json.loads((shared / "current.json").read_text())["folder"]
    assert not any(name.endswith(("matches.parquet", ".css")) for name in sent) and sent
    assert len(list(folder.parent.iterdir())) == 2
    for path in home.current.glob("*/**/*.*"):
        assert (folder / path.relative_to(home.current)).read_bytes() == path.read_bytes()
    assert f'"publications/{folder.name}/report/static/' in (shared / "index.html").read_text()


def test_backups_may_not_go_where_the_public_reads(tmp_path):
    home = worlds.Home.at(tmp_path)
    worlds.add_settings(home, 'publish_to = "s3://open/"\nback_up_to = "s3://open/backups"')
    with pytest.raises(PitchrankError, match="backups hold secrets"):
        load_settings(home)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Refused /home/a b/results.csv: empty.", "Refused results.csv: empty."),
        ("Check /srv/men is writable and /mnt/x/y too.", "Check men is writable and y too."),
        ("Failed: https://me:pw@10.0.0.1/a/results.csv?key=1.", "Failed: results.csv."),
        ("No tcp://dask.internal:8786, and/or 1/2", "No a private address, and/or 1/2"),
        ("https://api.fifa.com/api/v3/x?token=1", "https://api.fifa.com/api/v3/x"),
    ],
)
def test_paths_and_private_addresses_are_cut_to_a_file_name(text, shown):
    assert public_text(text) == shown


def test_nothing_published_names_a_local_folder(home, tmp_path):
    source = shutil.copytree(home.folder / "simulated", tmp_path / "private source")
    (source / "fifa_rankings.csv").write_text("nonsense\n")
    run_daily(home, source)
    assert "private source" in Health.read(home).faults(today())[0]
    tables = (pd.read_parquet(path) for path in home.current.glob("parquet/*"))
    texts = [table.select_dtypes("str").drop_duplicates().to_csv() for table in tables]
    texts += [path.read_text() for path in [home.report, *home.current.glob("report/data/*")]]
    assert any("fifa_rankings.csv" in text for text in texts)
    assert not any(word in text for text in texts for word in ("pytest", "private source"))


def test_the_news_has_the_largest_moves_with_their_reasons(home):
    with connect(home) as db:
        lines = news(db, 1).splitlines()
        assert news(db, 2) is None
    best = "select team from movers where system = 'goals' order by month desc, rating_change desc"
    assert lines[2].startswith(f"{query(home, best)[0][0]} +") and "(+" in lines[2]
    assert len(lines) == 8 and "(-" in lines[-1]


def test_a_relative_source_is_not_published_either(home, monkeypatch):
    monkeypatch.chdir(home.root)
    with pytest.raises(PitchrankError):
        worlds.run_daily(home, "men/simulated/missing")
    worlds.write_results(
        home.folder / "simulated", worlds.read_results(home.folder / "simulated")[:-1]
    )
    worlds.run_daily(home, "men/simulated")
    assert "simulated" not in str(worlds.query(home, "from downloads, runs"))
