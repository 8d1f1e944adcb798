from prefect import flow

from pitchrank.orchestration.fan_out import TaskFanOut
from pitchrank.orchestration.wiring import (
    RUN_SECONDS,
    AsOf,
    DatasetName,
    ForceRefit,
    HomePath,
    Summary,
    ending,
    reported_run,
    step,
)
from pitchrank.ratings.bayesian import Sampled
from pitchrank.steps.guard import guard
from pitchrank.steps.refit import refit as refit_system
from pitchrank.steps.replays import Replays
from pitchrank.steps.restate import restate
from pitchrank.steps.run import Run


@flow(name="refit", timeout_seconds=RUN_SECONDS)
def refit(
    home: HomePath = None,
    dataset: DatasetName = "men",
    as_of: AsOf = None,
    force_refit: ForceRefit = False,
) -> Summary:
    """Sample each Bayesian system whose matches have changed. Nothing is published."""
    with reported_run("refit", home, dataset, as_of) as run:
        replays = restate(run, TaskFanOut(run.settings.dask_address))
        step(guard)(run, replays, accept_changes=False)
        sample_systems(run, replays, force_refit)
    return ending(run, run.summary)


def sample_systems(run: Run, replays: Replays, force_refit: bool) -> None:
    for name in run.systems_of(Sampled):
        step(refit_system, RUN_SECONDS)(run, name, replays, force_refit)
