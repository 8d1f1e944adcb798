"""A deployment's run tries a failed download again, if the fault may pass."""

import pytest
from prefect import get_client
from prefect.flow_engine import run_flow

from pitchrank.flows.ingest import ingest
from pitchrank.health import Health
from pitchrank.orchestration import wiring
from tests import worlds
from tests.sources.server import serving, status


@pytest.fixture
def deployed(prefect, tmp_path, monkeypatch):
    """Run `ingest` as a worker would, against a server that gives some replies before the file."""
    monkeypatch.setattr(wiring, "RETRY_SECONDS", [0.01, 0.01])
    home, source = worlds.new_home(tmp_path)
    worlds.add_settings(home, "[feeds]\nattempts = 1")

    def run(*replies):
        with serving() as server, get_client(sync_client=True) as client:
            server.routes["/results.csv"] = [*replies, (source / "results.csv").read_bytes()]
            parameters = {"home": str(home.root), "source": f"{server.url}/results.csv"}
            deployment = client.create_deployment(client.create_flow(ingest), "retries")
            flow_run = client.create_flow_run_from_deployment(deployment, parameters=parameters)
            state = run_flow(ingest, flow_run, parameters, return_type="state")
        return state.name, [code for _, code in server.log], Health.read(home).problems

    return run


def test_an_outage_is_tried_again_and_leaves_no_fault(deployed):
    assert deployed(status(503), status(502)) == ("Completed", [503, 502, 200], [])


@pytest.mark.parametrize(
    "reply", [status(404), status(403), status(429, {"Retry-After": "3600"})], ids=[404, 403, 429]
)
def test_a_refusal_is_not_tried_again(deployed, reply):
    state, codes, problems = deployed(reply)
    assert (state, len(codes)) == ("Failed", 1)
    assert "Could not download" in problems[0]
