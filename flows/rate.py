from prefect import flow

from pitchrank.orchestration.fan_out import FanOut
from pitchrank.orchestration.wiring import AsOf, DatasetName, HomePath, joined_run
from pitchrank.steps.restate import restate


@flow(name="rate")
def rate(home: HomePath = None, dataset: DatasetName = "men", as_of: AsOf = None) -> list[str]:
    """Rate the new matches, and redo the months that a change reaches. Nothing is published."""
    with joined_run("rate", home, dataset, as_of) as run:
        restate(run, FanOut(run.settings.dask_address))
    return run.summary
