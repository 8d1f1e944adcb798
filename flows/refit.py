from prefect import flow

from pitchrank.orchestration.wiring import (
    RUN_SECONDS,
    AsOf,
    DatasetName,
    ForceRefit,
    HomePath,
    Summary,
    ending,
    joined_run,
    step,
)
from pitchrank.ratings.bayesian import Sampled
from pitchrank.steps.refit import refit as refit_system


@flow(name="refit", timeout_seconds=RUN_SECONDS)
def refit(
    home: HomePath = None,
    dataset: DatasetName = "men",
    as_of: AsOf = None,
    force_refit: ForceRefit = False,
) -> Summary:
    """Sample each Bayesian system whose matches have changed. Nothing is published."""
    with joined_run("refit", home, dataset, as_of) as run:
        for name in run.systems_of(Sampled):
            step(refit_system, RUN_SECONDS)(run, name, force_refit)
    return ending(run, run.summary)
