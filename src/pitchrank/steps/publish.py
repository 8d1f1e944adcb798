"""Check and publish."""

import logging
import shutil

from pitchrank.errors import PitchrankError
from pitchrank.health import today
from pitchrank.keys import content_key
from pitchrank.publication import build, shelf
from pitchrank.publication.computed import Computed
from pitchrank.publication.report.site import write_report
from pitchrank.resources import code_key
from pitchrank.steps.run import Run
from pitchrank.steps.snapshot import complete_elo_history
from pitchrank.warehouse import ledger, schema

logger = logging.getLogger(__name__)


def check_and_publish(run: Run) -> None:
    """Publish the warehouse afresh or, where only the log of runs has grown, just that."""
    db, home = run.db, run.home
    complete_elo_history(run)
    db.run("queries/tidy.sql", today=today())
    estimates = ledger.newest_estimates(db, run.systems)
    systems = {name: system for name, system in run.systems.items() if name in estimates}
    if not systems:
        raise PitchrankError("There is no ranking to publish yet. Run `pitchrank run` first.")
    ending = run.assess()
    key = content_key(db.value("queries/content_key.sql"), code_key(), repr(systems))
    unchanged = shelf.is_in_force(home, key)
    with shelf.new_publication(home, key, schema.count_published(db)) as folder:
        if unchanged:
            shutil.copytree(home.current, folder, dirs_exist_ok=True)
            build.refresh_runs(db, folder, ending)
        else:
            logger.info("Checking and publishing the database")
            build.build(db, folder, Computed(systems, estimates, run.registry), ending)
            logger.info("Writing the report")
            write_report(folder / shelf.DATABASE, folder / "report", home.dataset, run.health)
            schema.back_up(db, home)
    run.published = True
