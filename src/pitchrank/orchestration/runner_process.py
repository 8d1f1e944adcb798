"""The program that registers the deployments and starts their runs, started by `serve`."""

import asyncio
import json
import sys
from http import HTTPStatus
from importlib.metadata import version
from typing import Any
from uuid import UUID

from httpx import HTTPStatusError
from prefect import State, get_client
from prefect._internal.versioning import VersionType
from prefect.client.schemas.filters import FlowRunFilter
from prefect.deployments.runner import RunnerDeployment
from prefect.flows import Flow, load_flow_from_entrypoint
from prefect.runner import Runner
from prefect.schedules import Cron
from prefect.states import Crashed
from prefect.types.entrypoint import EntrypointType

from pitchrank.orchestration.crashes import after_crash
from pitchrank.orchestration.deployments import definitions
from pitchrank.orchestration.tether import die_with_parent

ALIVE = {"type": {"any_": ["PENDING", "RUNNING"]}}


async def main(datasets: list[str], parameters: dict[str, str], own_server: bool) -> None:
    # Schedules stay active on shutdown, so that a run missed while stopped is made up for.
    runner = Runner(name="pitchrank", pause_on_shutdown=False)
    deployments = []
    for definition in definitions(datasets):
        try:
            deployments.append(await runner.aadd_deployment(_deployment(definition, parameters)))
        except Exception as error:
            if "schedules" in definition or not _is_forbidden(error):
                raise
            print(
                f"The Prefect server allows no more deployments, so {definition['name']} and any "
                "after it are left out. The schedules run, and the commands do the rest.",
                file=sys.stderr,
            )
            break
    if own_server:
        _close_abandoned_runs(deployments)
    await runner.start()


def _is_forbidden(error: BaseException | None) -> bool:
    """Prefect Cloud answers so past its plan's limit. Prefect may wrap the reply's error."""
    if isinstance(error, HTTPStatusError):
        return error.response.status_code == HTTPStatus.FORBIDDEN
    return error is not None and _is_forbidden(error.__cause__)


def _deployment(definition: dict[str, Any], parameters: dict[str, str]) -> RunnerDeployment:
    """A definition with no work pool, given those of `parameters` that its flow takes."""
    flow: Flow[Any, Any] = load_flow_from_entrypoint(definition["entrypoint"])
    taken = {k: v for k, v in parameters.items() if k in flow.parameters.properties}
    return RunnerDeployment.from_flow(
        flow,
        name=definition["name"],
        description=definition.get("description"),
        tags=definition["tags"],
        parameters=definition["parameters"] | taken,
        schedules=[
            Cron(entry["cron"], timezone=entry["timezone"], slug=entry["slug"])
            for entry in definition.get("schedules", [])
        ],
        version=version("pitchrank"),
        version_type=VersionType.SIMPLE,
        entrypoint_type=EntrypointType.MODULE_PATH,
    )


def _close_abandoned_runs(deployments: list[UUID]) -> None:
    """Nobody else runs these deployments, so a run that still looks alive was killed with us."""
    abandoned = FlowRunFilter(deployment_id={"any_": deployments}, state=ALIVE)
    with get_client(sync_client=True) as client:
        for run in client.read_flow_runs(flow_run_filter=abandoned):
            crashed: State[Any] = Crashed(message="pitchrank serve ended while it was in progress.")
            client.set_flow_run_state(run.id, crashed, force=True)
            after_crash(None, run, crashed)


if __name__ == "__main__":
    die_with_parent()
    asyncio.run(main(**json.loads(sys.argv[1])))
