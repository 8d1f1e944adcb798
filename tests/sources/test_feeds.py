import asyncio
import base64
import gzip
import os
import socket
import subprocess
import sys

import pytest

from pitchrank.errors import RefusedError
from pitchrank.sources import raw
from pitchrank.sources.feeds import fetch
from tests.sources.server import cut_off, drip, endless, file, stall, status

BODY = b"date,home_team\n2020-01-01,Peru\n"
ZIPPED = {"Content-Encoding": "gzip"}


@pytest.fixture
def get(server, tmp_path):
    def run(source="/results.csv", **settings):
        source = server.url + source if isinstance(source, str) else str(source)
        return fetch(source, "men", server.settings(**settings), tmp_path / "raw")

    return run


def names(files):
    return [file.name for file in files]


def test_a_folder_gives_the_same_files_from_disk_and_over_http(server, get, tmp_path):
    folder = tmp_path / "my feed"
    folder.mkdir()
    for name in ("results.csv", "shootouts.csv", "fifa_rankings.csv"):
        (folder / name).write_text(name)
    local = get(folder)
    assert server.log == []
    assert names(local.results) == ["results.csv", "shootouts.csv"]
    assert local.fifa[0].path.read_text() == "fifa_rankings.csv"

    server.add_folder(folder, "/feed")
    for address in ("/feed", "/feed/", "/feed/?token=1"):
        remote = get(address)
        assert [f.sha256 for f in remote.results + remote.fifa] == [
            f.sha256 for f in local.results + local.fifa
        ]
    assert all(path.startswith("/feed/") for path, _ in server.log)


@pytest.mark.parametrize("address", ["/matches.CSV", "/export?format=csv", "/latest"])
def test_the_address_of_one_table(server, get, address):
    server.routes[address] = BODY
    (table,) = get(address).results
    assert (table.name, table.path.read_bytes()) == ("results.csv", BODY)


def test_a_file_is_the_results_whatever_its_name(get, tmp_path):
    (path := tmp_path / "mine.txt").write_bytes(BODY)
    (table,) = get(path).results
    assert (table.name, table.origin, table.path.read_bytes()) == ("results.csv", str(path), BODY)
    with pytest.raises(RefusedError, match="larger than the limit"):
        get(path, max_megabytes=1e-5)


def test_a_missing_path_says_what_source_takes(get, tmp_path):
    for path in (tmp_path / "absent", tmp_path):
        with pytest.raises(RefusedError, match=r"Could not read .* --source takes"):
            get(path)


@pytest.mark.parametrize("source", ["ftp://127.0.0.1/results.csv", "http://", "http://a b:c/"])
def test_a_malformed_address(server, tmp_path, source):
    with pytest.raises(RefusedError, match="not a valid http"):
        fetch(source, "men", server.settings(), tmp_path)


@pytest.mark.parametrize("validator", ["ETag", "Last-Modified"])
def test_an_unchanged_file_costs_one_conditional_request(server, get, validator):
    server.routes["/results.csv"] = file(BODY, validator)
    assert get() == get()
    assert [code for _, code in server.log] == [200, 304]


def test_a_changed_or_damaged_file_is_fetched_whole(server, get):
    server.routes["/results.csv"] = [b"old", BODY]
    get()
    get().results[0].path.write_bytes(b"damaged")
    assert get().results[0].path.read_bytes() == BODY


def test_kept_files_survive_a_move(server, get, tmp_path):
    server.routes["/results.csv"] = BODY
    get()
    moved = (tmp_path / "raw").rename(tmp_path / "moved")
    delivery = fetch(f"{server.url}/results.csv", "men", server.settings(), moved)
    assert delivery.results[0].path.parent == moved
    assert server.log[-1][1] == 304


@pytest.mark.parametrize(
    "replies",
    [
        [status(500), status(503), BODY],
        [status(429, {"Retry-After": "0"}), BODY],
        [status(429, {"Retry-After": "Mon, 01 Jan 2024 00:00:00 GMT"}), BODY],
        [status(429, {"Retry-After": "soon"}), BODY],
        [cut_off(BODY), BODY],
        [stall, BODY],
        [status(200, ZIPPED, gzip.compress(BODY))],
        [endless(302, {"Location": "/results.csv"}), BODY],
    ],
)
def test_a_passing_fault_ends_in_success(server, get, replies):
    server.routes["/results.csv"] = list(replies)
    assert get(timeout_seconds=2).results[0].path.read_bytes() == BODY


@pytest.mark.parametrize(
    ("reply", "settings", "message"),
    [
        (status(404), {}, "answered 404 Not Found"),
        (status(403), {}, "answered 403"),
        (status(500), {}, "answered 500"),
        (status(429, {"Retry-After": "86400"}), {}, "asked for 86400 s"),
        (status(429, {"Retry-After": "30"}), {"deadline_seconds": 0.5}, "did not finish"),
        (status(302, {"Location": "/results.csv"}), {}, "redirects without end"),
        (stall, {"timeout_seconds": 2, "attempts": 1}, "sent nothing for 2 s"),
        (drip(b"HTTP/1.0 200 OK\r\n\r\n"), {"deadline_seconds": 0.5}, "did not finish"),
        (drip(b"HTTP/1.0 200 OK\r\nX-Slow: "), {"deadline_seconds": 0.5}, "did not finish"),
        (cut_off(BODY), {}, "cut off"),
        (status(200, ZIPPED, gzip.compress(BODY)[:-12]), {}, "cut off"),
        (endless(), {"max_megabytes": 1}, "larger than the limit of 1 MB"),
        (status(200, ZIPPED, gzip.compress(bytes(2_000_000))), {"max_megabytes": 1}, "larger"),
    ],
)
def test_a_lasting_fault_ends_in_one_message(server, get, tmp_path, reply, settings, message):
    server.routes["/results.csv"] = reply
    with pytest.raises(RefusedError, match=message):
        get(**settings)
    assert not (tmp_path / "raw").exists()


def test_failing_shootouts_refuse_the_download_but_a_failing_fifa_table_does_not(server, get):
    server.routes = {"/results.csv": BODY, "/fifa_rankings.csv": status(500)}
    delivery = get("/")
    assert names(delivery.results) == ["results.csv"]
    assert "answered 500" in delivery.fifa_problem
    server.routes["/shootouts.csv"] = status(500)
    with pytest.raises(RefusedError, match=r"shootouts\.csv"):
        get("/")


def test_no_network_names_the_ways_round(server, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings = server.settings(men_url=f"http://127.0.0.1:{deaf.getsockname()[1]}/")
        with pytest.raises(RefusedError, match=r"no connection.*--source.*pitchrank demo"):
            fetch(None, "men", settings, tmp_path)
    assert server.log == []


def test_credentials_are_sent_but_never_shown_or_kept(server, tmp_path):
    def guarded(handler):
        expected = f"Basic {base64.b64encode(b'ann:hunter2').decode()}"
        (file(BODY) if handler.headers["Authorization"] == expected else status(401))(handler)

    server.routes["/results.csv?token=hunter2"] = [guarded, status(403)]
    source = server.url.replace("//", "//ann:hunter2@") + "/results.csv?token=hunter2"
    delivery = fetch(source, "men", server.settings(), tmp_path)
    assert delivery.results[0].origin == f"{server.url}/results.csv"
    with pytest.raises(RefusedError) as refused:
        fetch(source, "men", server.settings(), tmp_path)
    assert "hunter2" not in str(refused.value)
    assert not any(b"hunter2" in path.read_bytes() for path in tmp_path.iterdir())


def test_fetch_works_inside_a_running_event_loop(server, get):
    async def notebook_cell():
        return get()

    server.routes["/results.csv"] = BODY
    assert names(asyncio.run(notebook_cell()).results) == ["results.csv"]


def test_pruning_keeps_what_is_in_use_and_the_newest_versions(tmp_path):
    release = raw.store(tmp_path, "fifa_release_2026-11-18.json", "", b"{}")
    versions = [raw.store(tmp_path, "results.csv", "", b"%d" % n) for n in range(15)]
    for age, version in enumerate([release, *versions]):
        os.utime(version.path.with_suffix(".json"), (age, age))
    raw.save_receipt(tmp_path, "gone", raw.Receipt(versions[1].sha256, {}))
    (left_by_a_crash := tmp_path / f"{versions[-1].sha256}.partial").touch()
    (users_own := tmp_path / "notes.txt").touch()

    raw.prune(tmp_path, {versions[0].sha256})

    assert [n for n, v in enumerate(versions) if v.path.exists()] == [0, *range(5, 15)]
    assert release.path.exists() and users_own.exists()
    assert raw.load_receipt(tmp_path, "gone") is None
    assert not left_by_a_crash.exists()


def test_importing_the_steps_does_not_import_great_expectations():
    modules = "pitchrank.sources.feeds, pitchrank.validation.review, pitchrank.validation.releases"
    code = f"import sys, {modules}; print('great_expectations' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
