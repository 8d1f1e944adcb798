"""Send the publication and the newest backup to wherever the settings say."""

import logging
from collections.abc import Callable
from pathlib import Path

from pydantic import SecretStr

from pitchrank.errors import PitchrankError
from pitchrank.publication.upload import upload
from pitchrank.remote import Remote, opened
from pitchrank.report import status
from pitchrank.steps.run import Run
from pitchrank.warehouse import backups, offsite

logger = logging.getLogger(__name__)


def share(run: Run) -> None:
    """A failure degrades the run. The next run sends whatever is still missing."""
    home, settings = run.home, run.settings
    if run.needs_backup:
        backups.take(run.db, home, settings.teams_file, run.assess())
        backups.thin(home, settings.backup_megabytes)

    def publish(remote: Remote) -> None:
        logger.info("Uploaded %d changed file(s)", upload(home.current.resolve(), remote))

    # A copy that arrives must not tell its readers that uploading has failed.
    run.set_problem("upload publish_to", None)
    run.assess()
    status.refresh(home, run.health)
    _send(run, "publish_to", settings.publish_to, publish)
    _send(run, "back_up_to", settings.back_up_to, lambda remote: offsite.send(home, remote))


def _send(run: Run, setting: str, url: SecretStr | None, send: Callable[[Remote], None]) -> None:
    problem = None
    if url:
        address = url.get_secret_value()
        if "://" not in address:
            address = str(run.home.folder / Path(address).expanduser())
        try:
            with opened(address, run.home.dataset, run.settings.storage_options, setting) as remote:
                send(remote)
        except PitchrankError as error:
            problem = f"{error} The next run tries again."
    run.set_problem(f"upload {setting}", problem)
