"""What a killed run could not do for itself. Its runner or worker calls this."""

from typing import Any

from prefect import Flow, get_client
from prefect.client.schemas.filters import FlowRunFilter
from prefect.client.schemas.objects import FlowRun, State
from prefect.states import Crashed

from pitchrank.home import Home
from pitchrank.orchestration.notify import notify_for

ALIVE = {"type": {"any_": ["PENDING", "RUNNING"]}}


def after_crash(flow: Flow[Any, Any] | None, flow_run: FlowRun, state: State[Any]) -> None:
    """Notify the webhook, and end the subflows, which Prefect would show as running for ever."""
    if not flow_run.deployment_id:  # a person pressed Ctrl-C
        return
    home = Home.at(flow_run.parameters.get("home"), flow_run.parameters["dataset"])
    notify_for(home, "failed", f"The run was killed. {state.message}")
    subflows = FlowRunFilter(parent_flow_run_id={"any_": [flow_run.id]}, state=ALIVE)
    with get_client(sync_client=True) as client:
        for subflow in client.read_flow_runs(flow_run_filter=subflows):
            client.set_flow_run_state(subflow.id, Crashed(message=state.message), force=True)
