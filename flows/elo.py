from prefect import flow

from pitchrank.orchestration.wiring import DatasetName, HomePath, joined_run, step
from pitchrank.steps.rate import update_elo


@flow(name="elo")
def elo(home: HomePath = None, dataset: DatasetName = "men") -> list[str]:
    """Rate the new matches under each Elo rule set, or replay from the first that changed."""
    with joined_run("elo", home, dataset) as run:
        step(update_elo)(run)
    return run.summary
