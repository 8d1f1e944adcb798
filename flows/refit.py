from prefect import flow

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
from pitchrank.steps.refit import refit as refit_system
from pitchrank.steps.replays import Replays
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
        sample_systems(run, Replays(run), force_refit)
    return ending(run, run.summary)


def sample_systems(run: Run, replays: Replays, force_refit: bool) -> None:
    for name in run.systems_of(Sampled):
        step(refit_system, RUN_SECONDS)(run, name, replays, force_refit)
