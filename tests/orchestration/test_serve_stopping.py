import signal

from pitchrank.orchestration.local_server import lasting_server
from tests.orchestration.prefect_api import PrefectApi
from tests.orchestration.processes import (
    all_ended,
    descendant_running,
    descendants,
    environment,
    eventually,
    free_port,
    started,
)
from tests.orchestration.service import FLOWS, new_home, serve_command, serving


def test_serve_recovers_when_its_server_dies_and_sigkill_leaves_no_process(tmp_path, receiver):
    with serving(new_home(tmp_path)) as service:
        first = descendants(service.process)
        descendant_running(service.process, "pitchrank.orchestration.server_process").kill()
        eventually(lambda: all_ended(first) and service.api.deployments())
        abandoned = service.hold_a_run(receiver)
        second = descendants(service.process)
        service.process.kill()
        eventually(lambda: all_ended(second))

    receiver.stalling.clear()
    with serving(service.home) as service:
        assert service.api.ending(abandoned)["type"] == "CRASHED"
        service.hold_a_run(receiver)
        third = descendants(service.process)
        service.process.send_signal(signal.SIGTERM)

        assert service.process.wait() == 0
        assert all_ended(third)
        assert "Traceback" not in service.output.read_text()


def test_serve_uses_a_configured_server_with_a_password_and_stops_on_ctrl_c(tmp_path, monkeypatch):
    home = new_home(tmp_path)
    monkeypatch.setenv("PREFECT_API_AUTH_STRING", "name:password")
    with lasting_server(tmp_path, 0) as server:
        api = PrefectApi(server.api_url)
        assert api.client.post("/deployments/filter").status_code == 401
        api.client.auth = ("name", "password")
        variables = environment(
            tmp_path, PREFECT_API_URL=api.url, PREFECT_API_AUTH_STRING="name:password"
        )
        with started(serve_command(home, free_port()), env=variables) as process:
            eventually(lambda: len(api.deployments()) == len(FLOWS))
            children = descendants(process)
            process.send_signal(signal.SIGINT)
            assert process.wait() == 0

        assert all_ended(children)
        assert not (home.root / "prefect").exists()
        assert not any(deployment["paused"] for deployment in api.deployments().values())
