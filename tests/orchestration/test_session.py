import os
import signal
import socket
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

from pitchrank.sampling.cache import cache_folder
from tests.orchestration.processes import all_ended, descendants, environment, eventually, started

TOY = Path(__file__).with_name("toy_command.py")


def toy(ending, folder, **variables):
    command = [sys.executable, TOY, ending]
    return started(command, env=environment(folder, **variables), stdout=PIPE, stderr=PIPE)


def own_cache(folder):
    """A cache that no other test uses, with the empty database if one has been made."""
    (folder / "cache" / "prefect").mkdir(parents=True)
    for database in cache_folder("prefect").glob("empty-*.db"):
        (folder / "cache" / "prefect" / database.name).write_bytes(database.read_bytes())
    return str(folder / "cache")


def test_importing_the_session_does_not_import_prefect():
    code = "import sys, pitchrank.orchestration.session; sys.exit('prefect' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_two_runs_on_an_empty_cache_get_a_server_each_and_make_no_noise(tmp_path, receiver):
    variables = {"PITCHRANK_CACHE": str(tmp_path / "a cache"), "http_proxy": receiver.url}
    with toy("succeed", tmp_path, **variables) as good, toy("fail", tmp_path, **variables) as bad:
        (good_url, good_noise), (bad_url, bad_noise) = good.communicate(), bad.communicate()

    assert (good.returncode, good_noise) == (0, "")
    assert (bad.returncode, bad_noise) == (1, "The toy failed.\n")
    assert good_url.startswith("http://127.0.0.1:")
    assert good_url != bad_url
    assert receiver.posted == []
    assert not list((tmp_path / "prefect-home").iterdir())
    assert not list((tmp_path / "a cache").rglob("prefect.db*"))


def test_a_killed_run_leaves_no_server_and_the_next_one_stops_quietly_on_ctrl_c(tmp_path):
    cache = own_cache(tmp_path)
    for stop, status in [(signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130)]:
        with toy("hang", tmp_path, PITCHRANK_CACHE=cache) as run:
            assert "hanging\n" in run.stdout
            servers = descendants(run)
            os.killpg(run.pid, stop)
            assert (run.communicate()[1], run.returncode) == ("", status)
        assert servers
        eventually(lambda servers=servers: all_ended(servers))

    assert [folder.name for folder in Path(cache).glob("prefect/*/")] == ["temporary-0"]
    assert not list(Path(cache).rglob("prefect.db*"))


def test_a_server_that_dies_gets_one_message(tmp_path):
    cache = own_cache(tmp_path)
    with toy("succeed", tmp_path, PITCHRANK_CACHE=cache, PREFECT_CLIENT_MAX_RETRIES="0") as run:
        eventually(lambda: descendants(run))[0].kill()
        [message] = run.communicate()[1].splitlines()

    assert run.returncode == 1
    assert "The local Prefect server failed" in message


def test_an_unreachable_server_gets_one_message(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/api"
        with toy("succeed", tmp_path, PREFECT_API_URL=url) as run:
            [message] = run.communicate()[1].splitlines()

    assert run.returncode == 1
    assert url in message
    assert "PREFECT_API_URL" in message


def test_the_server_of_the_active_profile_gets_every_task_record(tmp_path, team_server):
    (tmp_path / "prefect-home").mkdir()
    (tmp_path / "prefect-home" / "profiles.toml").write_text(
        f'active = "team"\n[profiles.team]\nPREFECT_API_URL = "{team_server.url}"\n'
    )
    with toy("fail", tmp_path) as run:
        assert run.communicate()[1] == "The toy failed.\n"

    def states():
        tasks = team_server.post("/task_runs/filter", flows={"name": {"any_": ["toy-fail"]}})
        return sorted(task["state_name"] for task in tasks)

    assert eventually(lambda: states() == ["Completed", "Completed", "Failed"])
