"""Check and publish."""

import logging
from importlib.metadata import version

from pitchrank.errors import PitchrankError
from pitchrank.keys import content_key, files_key
from pitchrank.publication import build, shelf
from pitchrank.publication.carrying import Carrier
from pitchrank.report.site import write_report
from pitchrank.steps.outputs import Outputs
from pitchrank.steps.run import Run
from pitchrank.steps.tournaments import Tournaments
from pitchrank.warehouse import estimates

logger = logging.getLogger(__name__)

CODE_THAT_PUBLISHES = (
    "publication",
    "report",
    "sql/published",
    "sql/carrying",
    "sql/report",
    "sql/ledger",
    "sql/forecasting",
    "steps/outputs.py",
    "forecasts/scores.py",
    "fifa",
    "ratings/wwr.py",
    "sql/fifa",
)


def check_and_publish(run: Run) -> None:
    """Publish the warehouse afresh or, where only the log of runs has grown, just that."""
    db, home = run.db, run.home
    current = estimates.current(db, run.ranked_systems)
    if not current:
        raise PitchrankError("There is no ranking to publish yet. Run `pitchrank run` first.")
    ending, tournaments = run.assess(), Tournaments(run)
    code_key = content_key(files_key(*CODE_THAT_PUBLISHES), version("plotly"), version("duckdb"))
    key = content_key(
        db.value("runs/content_key.sql"),
        code_key,
        tournaments.key,
        str(run.settings.elo_history_from),
        *(name + system.key for name, system in run.ranked_systems.items()),
    )
    last = shelf.in_force(home)
    with shelf.new_publication(home, run.manifest(key)) as folder:
        if last and shelf.read_manifest(last).content_key == key:
            shelf.copy(last, folder)
            build.refresh_runs(db, folder, ending)
        else:
            logger.info("Checking and publishing the database")
            computed = Outputs(run, current, tournaments).by_table()
            carrier = Carrier(folder, last, content_key(code_key, home.dataset, *current))
            build.build(db, folder, carrier, home.dataset, computed, ending)
            if tournaments.record():
                build.refresh_runs(db, folder, run.assess())
            logger.info("Writing the report")
            database, earlier = folder / shelf.DATABASE, home.report.parent
            write_report(database, folder / "report", home.dataset, run.health, earlier)
    run.commit()
