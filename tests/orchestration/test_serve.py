import json
import socket
import subprocess
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from uuid import uuid4

import httpx
import pytest

from pitchrank.query.connection import connect
from tests.commands import PITCHRANK
from tests.orchestration.processes import (
    descendant_running,
    environment,
    eventually,
    free_port,
    started,
)
from tests.orchestration.service import FLOWS, new_home, serve_command, serving


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with serving(new_home(tmp_path_factory.mktemp("serve"))) as service:
        yield service


def test_the_deployments_have_their_schedules_and_described_parameters(service):
    deployments = service.api.deployments()
    assert set(deployments) == {f"{flow}-men" for flow in FLOWS}
    schedules = {
        name: (entry["schedule"]["cron"], entry["schedule"]["timezone"])
        for name, deployment in deployments.items()
        for entry in deployment["schedules"]
    }
    assert schedules == {"weekly-men": ("0 6 * * 1", "UTC"), "daily-men": ("0 18 * * *", "UTC")}
    for deployment in deployments.values():
        schema = deployment["parameter_openapi_schema"]
        assert set(schema.get("required", [])) <= set(deployment["parameters"])
        assert schema["properties"]["dataset"]["enum"] == ["men", "women"]
        for name, parameter in schema["properties"].items():
            assert parameter.get("description"), name
            assert "type" in parameter or "anyOf" in parameter, name


def test_the_printed_address_is_the_ui_and_other_sites_cannot_call_the_api(service):
    address = service.api.url.removesuffix("/api")
    assert address in service.output.read_text()
    assert "<html" in httpx.get(address, follow_redirects=True, trust_env=False).text
    reply = service.api.client.get("/health", headers={"Origin": "https://example.org"})
    assert "access-control-allow-origin" not in reply.headers


def test_after_a_run_is_killed_a_scheduled_one_fires_and_leaves_artifacts(service, receiver):
    with service.home.settings.open("a") as settings:
        settings.write(f'webhook_url = "{receiver.url}"\n')
    killed = service.hold_a_run(receiver)
    descendant_running(service.process, "prefect.engine").kill()
    assert service.api.ending(killed)["type"] == "CRASHED"
    eventually(lambda: receiver.posted)
    assert "killed" in receiver.posted[0]["text"]

    run = service.api.fire("daily-men")

    assert service.api.ending(run)["type"] == "COMPLETED"
    artifacts = service.api.artifacts(run)
    names = ["top-20", "movers", "changes", "quarantine", "diagnostics", "sources", "disputes"]
    assert set(artifacts) == {f"men-{name}" for name in names}
    assert len(artifacts["men-top-20"]["rows"]) == 20
    assert eventually(lambda: "Reading the feed" in service.api.log(run))


def test_a_manual_run_takes_parameters(service, tmp_path):
    home = new_home(tmp_path)
    parameters = {"home": str(home.root), "as_of": "2025-06-15"}
    run = service.api.trigger("daily-men", parameters=parameters)

    assert service.api.ending(run)["type"] == "COMPLETED"
    with connect(home) as db:
        assert str(db.value("select max(snapshot_date) from latest_rankings")) == "2025-06-15"
    assert "2025-06-15" in service.api.artifacts(run)["men-top-20"]["description"]


def test_a_failed_run_notifies_the_webhook_and_shows_no_traceback(service, tmp_path, receiver):
    home = new_home(tmp_path)
    with home.settings.open("a") as settings:
        settings.write(f'webhook_url = "{receiver.url}/broken/s3cret"\n')
    parameters = {"home": str(home.root), "source": str(tmp_path / "nowhere")}
    run = service.api.trigger("daily-men", parameters=parameters)

    ending = service.api.ending(run)

    assert ending["type"] == "FAILED"
    assert "nowhere" in ending["message"]
    [posted] = receiver.posted
    assert posted["outcome"] == "failed"
    assert "nowhere" in posted["text"]
    eventually(lambda: not descendant_running(service.process, "prefect.engine"))
    assert "Traceback" not in service.output.read_text()
    assert "s3cret" not in service.output.read_text() + service.api.log(run)


def test_a_second_serve_on_the_same_home_or_port_is_refused(service, tmp_path):
    def refusal(home, port):
        command = serve_command(home, port)
        ended = subprocess.run(command, env=environment(tmp_path), capture_output=True, text=True)
        assert ended.returncode == 1
        [message] = ended.stderr.splitlines()
        return message

    assert "Another `pitchrank serve`" in refusal(service.home, free_port())
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in refusal(new_home(tmp_path), taken.getsockname()[1])


def test_a_server_with_room_for_five_deployments_gets_the_schedules(team_server, tmp_path):
    registered = []

    class FreeTier(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            is_new = (self.command, self.path) == ("POST", "/deployments/")
            if is_new:
                registered.append(json.loads(body)["name"])
            if is_new and len(registered) > 5:
                reply = httpx.Response(403, json={"detail": "Too many deployments."})
            elif is_new:
                reply = httpx.Response(201, json={"id": str(uuid4())})
            else:
                headers = {"Content-Type": "application/json"}
                reply = team_server.client.request(
                    self.command, self.path, content=body, headers=headers
                )
            self.send_response(reply.status_code)
            self.send_header("Content-Length", str(len(reply.content)))
            self.end_headers()
            self.wfile.write(reply.content)

        do_GET = do_POST = do_DELETE = relay

        def log_message(self, *_):
            pass

    # The deployments never reach the real server, so no schedule can start a run.
    with ThreadingHTTPServer(("127.0.0.1", 0), FreeTier) as cloud:
        Thread(target=cloud.serve_forever, daemon=True).start()
        variables = environment(tmp_path, PREFECT_API_URL=f"http://127.0.0.1:{cloud.server_port}")
        command = [PITCHRANK, "serve", "--home", tmp_path]
        with started(command, env=variables, stderr=subprocess.PIPE) as process:
            said = next(line for line in process.stderr if "Serving on" not in line)
        cloud.shutdown()
    assert "allows no more deployments" in said
    assert registered[:4] == ["weekly-men", "daily-men", "weekly-women", "daily-women"]
