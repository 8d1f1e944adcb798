"""The two small files of a report that change between publications.

One is the pipeline's health, which a failed run must be able to tell. The other says whether the
other dataset has a report to link to. Each is only ever replaced, so the manifest stays true.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any

from pitchrank import clock
from pitchrank.health import Health
from pitchrank.home import Home
from pitchrank.publication.public import public_text
from pitchrank.query.sources import states
from pitchrank.report.packing import script

HEALTH, SIBLING = "data/health.js", "data/sibling.js"
RUNS_SHOWN = 10


def refresh(home: Home, health: Health) -> None:
    """Bring the report in force up to date. No run fails for want of this."""
    sibling = home.sibling
    with suppress(OSError):
        if (home.report.parent / HEALTH).exists():
            write_health(home.report.parent, health)
        for own, other in ((home, sibling), (sibling, home)):
            if (own.report.parent / SIBLING).exists():
                write_sibling(own.report.parent, other.report.exists())


def files(home: Home, health: Health) -> dict[str, bytes]:
    """Both files as they should be now, for a copy of the report."""
    return {HEALTH: script(_content(health)), SIBLING: script(home.sibling.report.exists())}


def write_health(report: Path, health: Health) -> None:
    _replace(report / HEALTH, _content(health))


def write_sibling(report: Path, exists: bool) -> None:
    _replace(report / SIBLING, exists)


def _content(health: Health) -> dict[str, Any]:
    today = clock.today()
    return {
        "checked_at": f"{clock.now():%Y-%m-%d %H:%M:%S}",
        "faults": [public_text(fault) for fault in health.faults(today)],
        "warnings": [public_text(warning) for warning in health.warnings(today)],
        "runs": [
            vars(run) | {"message": public_text(run.message)} for run in health.runs[:RUNS_SHOWN]
        ],
        "sources": [
            row | {"problem": row["problem"] and public_text(row["problem"])}
            for row in states(health).rows
        ],
        "disputes": health.disputes,
        "last_download": health.last_download,
        "stopped_after_days": health.stopped_after_days,
        "last_match_date": health.last_match_date,
        "fifa_release_date": health.fifa_release_date,
    }


def _replace(path: Path, content: Any) -> None:
    partial = path.with_name(f".{path.name}")  # the manifest leaves out hidden files
    partial.write_bytes(script(content))
    partial.replace(path)
