"""What a killed run could not do for itself. Its runner or worker calls this."""

from typing import Any

from prefect import Flow
from prefect.client.schemas.objects import FlowRun, State

from pitchrank.home import Home
from pitchrank.orchestration.notify import notify_for


def after_crash(flow: Flow[Any, Any] | None, flow_run: FlowRun, state: State[Any]) -> None:
    """Notify the webhook."""
    if not flow_run.deployment_id:  # a person pressed Ctrl-C
        return
    home = Home.at(flow_run.parameters.get("home"), flow_run.parameters["dataset"])
    notify_for(home, "failed", f"The run was killed. {state.message}")
