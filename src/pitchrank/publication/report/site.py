"""Writes the report's folder: one page, its scripts and styles, and the data that it loads."""

import hashlib
import shutil
from importlib.resources import files
from pathlib import Path
from typing import Any

import pyarrow as pa
from jinja2 import Template

from pitchrank import clock
from pitchrank.database import Database
from pitchrank.health import Health
from pitchrank.keys import files_key
from pitchrank.publication.report import status
from pitchrank.publication.report.packing import packed, parts
from pitchrank.resources import SQL

HERE = Path(__file__).parent
HASH_LENGTH = 12


def write_report(database: Path, folder: Path, dataset: str, health: Health) -> None:
    """Create `folder`, with a site that shows the published database."""
    shutil.copytree(HERE / "static", folder / "static", copy_function=shutil.copyfile)
    plotly = files("plotly") / "package_data" / "plotly.min.js"
    (folder / "static" / "plotly.min.js").write_bytes(plotly.read_bytes())
    (folder / "data").mkdir()
    with Database.open(database, read_only=True) as db:
        systems, months = db.rows("report/systems.sql"), db.arrow("report/months.sql")
        index = {
            "dataset": dataset,
            "written_on": clock.today().isoformat(),
            "systems": systems,
            "months": packed(months),
            "teams": packed(db.arrow("report/teams.sql")),
            "files": _write_data(db, folder / "data", systems, months),
        }
    status.write_health(folder, health)
    status.write_sibling(folder, exists=False)
    page = Template((HERE / "page.html").read_text("utf-8"), autoescape=True)
    scripts = files_key("publication/report/static")[:HASH_LENGTH]
    (folder / "index.html").write_text(page.render(index=index, version=scripts), "utf-8")


def _write_data(
    db: Database, folder: Path, systems: list[dict[str, Any]], months: pa.Table
) -> dict[str, str]:
    """Run each query, once for each system if it takes one, and give each file's hash.

    The hash is part of the file's name, so an open page never gets another publication's data.
    """
    first = months.group_by("system").aggregate([("month", "min")]).to_pydict()
    first_months = dict(zip(first["system"], first["month_min"], strict=True))
    choices = {
        f"-{row['system']}": row | {"first_month": first_months.get(row["system"], "9999-01") + "-01"}
        for row in systems
    }
    hashes = {}
    for query in sorted((SQL / "report" / "data").glob("*.sql")):
        takes_system = "$system" in query.read_text("utf-8")
        for system, values in choices.items() if takes_system else [("", {})]:
            for part, rows in parts(db.arrow(str(query), **values)):
                name, content = query.stem + system + part, status.script(packed(rows))
                hashes[name] = hashlib.sha256(content).hexdigest()[:HASH_LENGTH]
                (folder / f"{name}.{hashes[name]}.js").write_bytes(content)
    return hashes
