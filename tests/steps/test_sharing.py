"""The publication and the backups elsewhere: a folder, and real servers on loopback."""

import asyncio
import json
import os
import shutil
import subprocess
from datetime import date
from types import SimpleNamespace

import asyncssh
import duckdb
import fsspec
import httpx
import pytest
import rattler
from anyio.from_thread import start_blocking_portal

from pitchrank.clock import today
from pitchrank.errors import PitchrankError
from pitchrank.health import Health
from pitchrank.remote import Remote, opened
from tests import worlds
from tests.commands import invoke
from tests.orchestration.processes import eventually, free_port, started
from tests.steps.stores import assert_serves, restore, use_stores
from tests.worlds import query, run_daily

pytestmark = pytest.mark.lean("elo", files=True)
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


@pytest.fixture
def sftp(tmp_path, monkeypatch):
    """A server that the user's `known_hosts` has, and the passwords that it was given."""
    root, known_hosts = tmp_path / "served", tmp_path / "known_hosts"
    root.mkdir()
    key, passwords = asyncssh.generate_private_key("ssh-ed25519"), []
    monkeypatch.setattr("pitchrank.sftp.KNOWN_HOSTS", [known_hosts])

    class Login(asyncssh.SSHServer):
        def password_auth_supported(self):
            return True

        def validate_password(self, user, password):
            passwords.append(password)
            return (user, password) == ("tester", "s3cret")

    async def listen():
        return await asyncssh.listen(
            "127.0.0.1",
            0,
            server_factory=Login,
            server_host_keys=[key],
            sftp_factory=lambda channel: asyncssh.SFTPServer(channel, chroot=bytes(root)),
        )

    with start_blocking_portal() as portal:
        server = portal.call(listen)
        port, public = server.get_port(), key.export_public_key().decode()
        known_hosts.write_text(f"@cert-authority *.example {public}[127.0.0.1]:{port} {public}")
        yield SimpleNamespace(
            address=f"sftp://tester:s3cret@127.0.0.1:{port}",
            root=root,
            known_hosts=known_hosts,
            passwords=passwords,
        )
        portal.call(server.close)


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
    assert invoke(new, "restore", "--from", "s3://bucket/kept").stdout.count("\n") == 1
    invoke(new, "restore", "latest", "--from", "s3://bucket/kept")
    for sql in ("from ranking_snapshots order by all", "from restated_rankings order by all"):
        assert query(new, sql) == query(home, sql)
    assert new.settings.read_text() == home.settings.read_text()


def test_a_browser_opens_the_report_on_s3_and_only_changed_files_travel(
    s3, home, sent, monkeypatch
):
    for name, text in s3.items():
        monkeypatch.setitem(os.environ, name, text)
    worlds.add_settings(home, 'publish_to = "s3://bucket/typed"')
    run_again(home)
    store = fsspec.filesystem("s3", skip_instance_cache=True, use_listings_cache=False)
    first = json.loads(store.cat_file("bucket/typed/men/current.json"))["folder"]
    sent.clear()
    run_again(home, date(2025, 7, 1))
    assert sent and not any(name.endswith(".css") for name in sent)
    folder = json.loads(store.cat_file("bucket/typed/men/current.json"))["folder"]
    assert folder != first
    types = {
        "index.html": "text/html",
        "current.json": "application/json",
        f"{folder}/report/static/page.css": "text/css",
        f"{folder}/report/static/icon.svg": "image/svg+xml",
        f"{folder}/report/data/health.js": "/javascript",
    }
    for name, kind in types.items():
        assert store.info(f"bucket/typed/men/{name}")["ContentType"].endswith(kind)

    page = f"bucket/typed/men/{folder}/report/static/page.css"
    store.pipe_file(page, bytes(store.size(page)))
    run_again(home, date(2025, 7, 1))
    folder = json.loads(store.cat_file("bucket/typed/men/current.json"))["folder"]
    css = store.cat_file(f"bucket/typed/men/{folder}/report/static/page.css")
    assert css == (home.report.parent / "static" / "page.css").read_bytes()
    assert store.find(f"bucket/typed/men/{first}") == [] and faults(home) == []


def test_sftp_takes_run_after_run_and_restores_a_home(sftp, home, tmp_path):
    address, root = sftp.address, sftp.root
    options = "[storage_options]\nlook_for_keys = false\nallow_agent = false"
    use_stores(home, f"{address}/public", f"{address}/private")
    worlds.add_settings(home, options)
    for month in (7, 8, 9):
        run_again(home, date(2025, month, 1))
        assert faults(home) == []
    assert_serves(root / "public", home)
    assert len(list(root.glob("public/men/publications/*"))) == 2

    new = worlds.Home.at(tmp_path / "new machine")
    worlds.add_settings(new, options)
    restore(new, "latest", f"{address}/private")
    assert query(new, LATEST) == query(home, LATEST)


@pytest.mark.parametrize("scheme", ["sftp", "ssh"])
def test_an_sftp_server_with_an_unknown_or_changed_key_gets_no_password(sftp, scheme):
    address = sftp.address.replace("sftp", scheme)
    options = {"look_for_keys": False, "allow_agent": False}
    host = sftp.known_hosts.read_text().splitlines()[-1].split()[0]
    other = asyncssh.generate_private_key("ssh-ed25519").export_public_key().decode()
    for known, fault in (("", "is not in"), (f"{host} {other}", "has changed")):
        sftp.known_hosts.write_text(known)
        with (
            pytest.raises(PitchrankError, match=f"back_up_to .* host key.* {fault}"),
            opened(address, options, "back_up_to"),
        ):
            pass
    assert sftp.passwords == []


def test_a_broken_upload_shows_no_half_and_is_cleared_away(home, tmp_path, monkeypatch):
    shared, usual = tmp_path / "shared" / "men", Remote.upload
    worlds.add_settings(home, f'publish_to = "{shared.parent}"')
    run_again(home)
    first = (shared / "current.json").read_text()

    def cut_off(remote, files):
        usual(remote, dict(list(files.items())[:1]))
        raise OSError

    with monkeypatch.context() as patch:
        patch.setattr(Remote, "upload", cut_off)
        run_again(home, date(2025, 7, 1))
    assert (shared / "current.json").read_text() == first and faults(home)

    run_again(home, date(2025, 7, 1))
    assert_serves(shared.parent, home)
    assert len(list(shared.glob("publications/*"))) == 2 and faults(home) == []
