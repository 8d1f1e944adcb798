from prefect import flow

from pitchrank.orchestration.wiring import (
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


@flow(name="refit")
def refit(
    home: HomePath = None,
    dataset: DatasetName = "men",
    as_of: AsOf = None,
    force_refit: ForceRefit = False,
) -> Summary:
    """Sample each Bayesian system whose matches have changed. Nothing is published."""
    with joined_run("refit", home, dataset, as_of) as run:
        for name in run.systems_of(Sampled):
            step(refit_system)(run, name, force_refit)
    return ending(run, run.summary)
