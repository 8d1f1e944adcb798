"""Writes the report's folder: one page, its scripts and styles, and the data that it loads."""

import json
import shutil
from datetime import datetime
from pathlib import Path
from typing import Any

from jinja2 import Template

from pitchrank import clock
from pitchrank.database import Database
from pitchrank.health import Health
from pitchrank.publication.public import public_text

HERE = Path(__file__).parent
DATA_QUERIES = ("rankings", "pairings", "matches", "standings", "agreement", "scores", "operations")


def write_report(database: Path, folder: Path, dataset: str, health: Health) -> None:
    """Create `folder`, with a site that shows the published database."""
    from plotly.offline import get_plotlyjs

    now = clock.now()
    edition = now.strftime("%Y%m%dT%H%M%S%f")
    shutil.copytree(HERE / "static", folder / "static", copy_function=shutil.copyfile)
    (folder / "static" / "plotly.min.js").write_text(get_plotlyjs(), "utf-8")
    with Database.open(database, read_only=True) as db:
        db.run("report/numbering.sql")
        _write_data(db, folder / "data", edition)
        index = json.loads(db.value("report/index.sql"))
    index |= {"dataset": dataset, "edition": edition, "health": _health(health, now)}
    page = Template((HERE / "page.html").read_text("utf-8"), autoescape=True)
    (folder / "index.html").write_text(page.render(index=index), "utf-8")


def _write_data(db: Database, folder: Path, edition: str) -> None:
    """Each file is a script, since a page opened from the file system may not fetch JSON."""
    folder.mkdir()
    for query in DATA_QUERIES:
        result = db.run(f"report/{query}.sql")
        while row := result.fetchone():
            name, content = row
            (folder / f"{name}.js").write_text(f'deliver("{edition}",{content});', "utf-8")


def _health(health: Health, now: datetime) -> dict[str, Any]:
    return {
        "written_on": now.date().isoformat(),
        "faults": list(map(public_text, health.faults(now.date()))),
        "warnings": list(map(public_text, health.warnings(now.date()))),
        "last_match_date": health.last_match_date,
        "fifa_release_date": health.fifa_release_date,
    }
