"""Collapse the runs that a schedule missed into one, under `serve` and under a worker alike."""

from typing import Any

from prefect.client.orchestration import SyncPrefectClient
from prefect.client.schemas.filters import FlowRunFilter
from prefect.client.schemas.objects import FlowRun, State
from prefect.context import FlowRunContext
from prefect.states import Cancelled

SCHEDULED_TAG = "auto-scheduled"


def superseded() -> State[Any] | None:
    """The state for this run to end in at once if another run does its work, or else None.

    Every run takes the data as they are now, so the first scheduled run to start does the work of
    all that were due by then. It cancels those still waiting, and those that started with it
    give way to it. Runs that a person started are left alone.
    """
    context = FlowRunContext.get()
    run = context and context.flow_run
    if not context or not run or not run.deployment_id or SCHEDULED_TAG not in run.tags:
        return None
    client = context.client
    assert isinstance(client, SyncPrefectClient)
    started = client.read_flow_run(run.id).start_time

    def siblings(*state_types: str, **criteria: Any) -> list[FlowRun]:
        matching = FlowRunFilter.model_validate(
            {
                "id": {"not_any_": [run.id]},
                "deployment_id": {"any_": [run.deployment_id]},
                "tags": {"all_": [SCHEDULED_TAG]},
                "state": {"type": {"any_": state_types}},
                **criteria,
            }
        )
        return client.read_flow_runs(flow_run_filter=matching)

    since_due = {"after_": run.expected_start_time, "before_": started}
    if earlier := siblings("RUNNING", "COMPLETED", "FAILED", start_time=since_due):
        return _skipped(earlier[0].name)
    while waiting := siblings("SCHEDULED", next_scheduled_start_time={"before_": started}):
        for missed in waiting:
            client.set_flow_run_state(missed.id, _skipped(run.name), force=True)
    return None


def _skipped(in_favour_of: str) -> State[Any]:
    return Cancelled(name="Skipped", message=f"Run {in_favour_of} does this run's work.")
