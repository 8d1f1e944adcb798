from pathlib import Path
from typing import Annotated, Any

from prefect import State, flow
from pydantic import Field

from pitchrank.orchestration.fan_out import TaskFanOut
from pitchrank.orchestration.wiring import (
    LONG_RUN_SECONDS,
    DatasetName,
    HomePath,
    Since,
    Systems,
    Until,
    ending,
    reported_run,
    step,
)
from pitchrank.query.listing import Listing
from pitchrank.steps.backtest import compare_systems
from pitchrank.steps.guard import guard
from pitchrank.steps.publish import check_and_publish
from pitchrank.steps.reconcile import reconcile
from pitchrank.steps.restate import restate
from pitchrank.steps.share import share


@flow(name="backtest", timeout_seconds=LONG_RUN_SECONDS)
def backtest(
    since: Since,
    until: Until = None,
    systems: Systems = None,
    changes: Annotated[
        list[str] | None, Field(description="Settings to try on one system: window_years=8.")
    ] = None,
    baseline: Annotated[
        str | None, Field(description="The system to compare with. Empty: fifa.")
    ] = None,
    out: Annotated[str | None, Field(description="A CSV file for the forecasts.")] = None,
    home: HomePath = None,
    dataset: DatasetName = "men",
    eve: Annotated[bool, Field(description="Forecast each match from the day before it.")] = False,
) -> list[Listing] | State[Any]:
    """Forecast each month from the matches before it, and put the scores on the scoreboard."""
    with reported_run("backtest", home, dataset, keeps_date=True) as run:
        step(reconcile)(run)
        fan_out, path = TaskFanOut(run.settings.dask_address), Path(out) if out else None
        scores = compare_systems(
            run, systems, since, until or run.as_of, changes or [], baseline, path, fan_out, eve
        )
        if run.home.published.exists():
            replays = restate(run, fan_out)
            step(guard)(run, replays, accept_changes=False)
            step(check_and_publish)(run)
            step(share)(run)
    return ending(run, scores)
